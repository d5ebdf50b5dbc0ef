<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">6</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b5">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b6">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b7">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b8">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">array</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b10">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="buffer_declare" id="b12">
    <field name="NAME">a_device</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b13">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <next>
  <block type="buffer_declare" id="b14">
    <field name="NAME">b_device</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b15">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <next>
  <block type="kernel_launch" id="b16">
    <mutation items="2"></mutation>
    <field name="KERNEL">twice</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b17">
        <field name="QUERY">length</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b18"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b19">
        <field name="VAR">a_device</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b20">
        <field name="VAR">b_device</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b21">
    <mutation items="2"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b22">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b23">
        <field name="ARRAY">b</field>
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
    </next>
  </block>
    </next>
  </block>
  <block type="kernel_define" id="b24" x="0" y="790">
    <field name="NAME">twice</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b25">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b26">
        <field name="NAME">b</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b27">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b28">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b29">
        <field name="ARRAY">b</field>
        <value name="INDEX">
          <block type="var_get" id="b30">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b31">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b32">
                <field name="NUM">2</field>
              </shadow>
            </value>
            <value name="B">
              <block type="array_get" id="b33">
                <field name="ARRAY">a</field>
                <value name="INDEX">
                  <block type="var_get" id="b34">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
        </next>
      </block>
    </statement>
  </block>
</xml>
