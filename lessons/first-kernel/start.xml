<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">add</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">b</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b4">
        <field name="NAME">c</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b5">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b6">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b7">
        <field name="ARRAY">c</field>
        <value name="INDEX">
          <block type="var_get" id="b8">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <shadow type="math_number" id="b9">
            <field name="NUM">0</field>
          </shadow>
        </value>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="parameter_declare" id="b10" x="0" y="490">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b11">
        <field name="NUM">6</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b12">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b13">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b14">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b15">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b16">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b17">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b18">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b19">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b20">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b21">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b22">
                <field name="NUM">10</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b23">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b24">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b25">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b26">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b27">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b28"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b29">
    <mutation items="3"></mutation>
    <field name="KERNEL">add</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b30">
        <field name="QUERY">length</field>
        <field name="ARRAY">c</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b31"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b32">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b33">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b34">
        <field name="VAR">c</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b35">
    <mutation items="3"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b36">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b37">
        <field name="ARRAY">b</field>
      </shadow>
    </value>
    <value name="ARRAY2">
      <shadow type="array_whole" id="b38">
        <field name="ARRAY">c</field>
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
</xml>
