<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">side</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b4">
        <value name="ROWS">
          <block type="var_get" id="b5">
            <field name="VAR">side</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b6">
            <field name="VAR">side</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b7">
        <value name="LOW">
          <shadow type="math_number" id="b8">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b9">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="SEED">
          <shadow type="math_number" id="b10">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b11">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b12">
        <value name="ROWS">
          <block type="var_get" id="b13">
            <field name="VAR">side</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b14">
            <field name="VAR">side</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b15">
        <value name="LOW">
          <shadow type="math_number" id="b16">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b17">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="SEED">
          <shadow type="math_number" id="b18">
            <field name="NUM">2</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b19">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b20">
        <value name="ROWS">
          <block type="array_size" id="b21">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="array_size" id="b22">
            <field name="QUERY">columns</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b23"></shadow>
    </value>
    <next>
  <block type="pattern_product" id="b24">
    <field name="TARGET">c</field>
    <field name="SOURCE">a</field>
    <field name="SECOND">b</field>
    <comment>Compare its time with that of the tiled product, at a side of 1024.</comment>
    <next>
  <block type="controls_if" id="b25">
    <mutation elseif="0" else="1"></mutation>
    <value name="IF0">
      <block type="logic_compare" id="b26">
        <field name="OP">LTE</field>
        <value name="A">
          <block type="array_size" id="b27">
            <field name="QUERY">length</field>
            <field name="ARRAY">c</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b28">
            <field name="NUM">100</field>
          </shadow>
        </value>
      </block>
    </value>
    <statement name="DO0">
      <block type="array_print" id="b29">
        <mutation items="1"></mutation>
        <value name="ARRAY0">
          <shadow type="array_whole" id="b30">
            <field name="ARRAY">c</field>
          </shadow>
        </value>
      </block>
    </statement>
    <statement name="ELSE">
      <block type="text_print" id="b31">
        <value name="TEXT">
          <block type="text_join" id="b32">
            <mutation items="4"></mutation>
            <value name="ADD0">
              <block type="array_size" id="b33">
                <field name="QUERY">rows</field>
                <field name="ARRAY">c</field>
              </block>
            </value>
            <value name="ADD1">
              <shadow type="text" id="b34">
                <field name="TEXT"> x </field>
              </shadow>
            </value>
            <value name="ADD2">
              <block type="array_size" id="b35">
                <field name="QUERY">columns</field>
                <field name="ARRAY">c</field>
              </block>
            </value>
            <value name="ADD3">
              <shadow type="text" id="b36">
                <field name="TEXT"> elements</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </statement>
  </block>
    </next>
  </block>
    </next>
  </block>
    </next>
  </block>
    </next>
  </block>
    </next>
  </block>
</xml>
