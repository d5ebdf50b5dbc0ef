<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">10</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">values</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b5">
        <value name="LOW">
          <shadow type="math_number" id="b6">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b7">
            <field name="NUM">10</field>
          </shadow>
        </value>
        <value name="SEED">
          <shadow type="math_number" id="b8">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">array</field>
    <field name="NAME">result</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b10">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="pattern_sort" id="b12">
    <field name="X">x</field>
    <field name="SOURCE">values</field>
    <field name="TARGET">result</field>
    <field name="ORDER">ASCENDING</field>
    <comment>The last socket is the key. Try the distance of x from 5.</comment>
    <value name="VALUE">
      <block type="var_get" id="b13">
        <field name="VAR">x</field>
      </block>
    </value>
    <next>
  <block type="controls_if" id="b14">
    <mutation elseif="0" else="1"></mutation>
    <value name="IF0">
      <block type="logic_compare" id="b15">
        <field name="OP">LTE</field>
        <value name="A">
          <block type="array_size" id="b16">
            <field name="QUERY">length</field>
            <field name="ARRAY">values</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b17">
            <field name="NUM">100</field>
          </shadow>
        </value>
      </block>
    </value>
    <statement name="DO0">
      <block type="array_print" id="b18">
        <mutation items="1"></mutation>
        <value name="ARRAY0">
          <shadow type="array_whole" id="b19">
            <field name="ARRAY">values</field>
          </shadow>
        </value>
      </block>
    </statement>
    <statement name="ELSE">
      <block type="text_print" id="b20">
        <value name="TEXT">
          <block type="text_join" id="b21">
            <mutation items="3"></mutation>
            <value name="ADD0">
              <block type="array_size" id="b22">
                <field name="QUERY">length</field>
                <field name="ARRAY">values</field>
              </block>
            </value>
            <value name="ADD1">
              <shadow type="text" id="b23">
                <field name="TEXT"> elements; the last is </field>
              </shadow>
            </value>
            <value name="ADD2">
              <block type="array_get" id="b24">
                <field name="ARRAY">values</field>
                <value name="INDEX">
                  <block type="math_arithmetic" id="b25">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="array_size" id="b26">
                        <field name="QUERY">length</field>
                        <field name="ARRAY">values</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b27">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="controls_if" id="b28">
    <mutation elseif="0" else="1"></mutation>
    <value name="IF0">
      <block type="logic_compare" id="b29">
        <field name="OP">LTE</field>
        <value name="A">
          <block type="array_size" id="b30">
            <field name="QUERY">length</field>
            <field name="ARRAY">result</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b31">
            <field name="NUM">100</field>
          </shadow>
        </value>
      </block>
    </value>
    <statement name="DO0">
      <block type="array_print" id="b32">
        <mutation items="1"></mutation>
        <value name="ARRAY0">
          <shadow type="array_whole" id="b33">
            <field name="ARRAY">result</field>
          </shadow>
        </value>
      </block>
    </statement>
    <statement name="ELSE">
      <block type="text_print" id="b34">
        <value name="TEXT">
          <block type="text_join" id="b35">
            <mutation items="3"></mutation>
            <value name="ADD0">
              <block type="array_size" id="b36">
                <field name="QUERY">length</field>
                <field name="ARRAY">result</field>
              </block>
            </value>
            <value name="ADD1">
              <shadow type="text" id="b37">
                <field name="TEXT"> elements; the last is </field>
              </shadow>
            </value>
            <value name="ADD2">
              <block type="array_get" id="b38">
                <field name="ARRAY">result</field>
                <value name="INDEX">
                  <block type="math_arithmetic" id="b39">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="array_size" id="b40">
                        <field name="QUERY">length</field>
                        <field name="ARRAY">result</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b41">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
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
