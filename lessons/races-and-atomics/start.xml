<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">tally</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">counts</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b4">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b5">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b6">
        <field name="NAME">bin</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_get" id="b7">
            <field name="ARRAY">a</field>
            <value name="INDEX">
              <block type="var_get" id="b8">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="array_change" id="b9">
        <field name="ARRAY">counts</field>
        <value name="INDEX">
          <block type="var_get" id="b10">
            <field name="VAR">bin</field>
          </block>
        </value>
        <value name="DELTA">
          <shadow type="math_number" id="b11">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="parameter_declare" id="b12" x="0" y="480">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b13">
        <field name="NUM">1000</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b14">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b15">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b16">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_modulo" id="b17">
            <value name="DIVIDEND">
              <block type="var_get" id="b18">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b19">
                <field name="NUM">4</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b20">
    <field name="ROLE">array</field>
    <field name="NAME">counts</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b21">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b22"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b23">
    <mutation items="2"></mutation>
    <field name="KERNEL">tally</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b24">
        <field name="QUERY">length</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b25"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b26">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b27">
        <field name="VAR">counts</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b28">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b29">
        <field name="ARRAY">counts</field>
      </shadow>
    </value>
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
