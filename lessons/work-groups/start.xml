<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">follow</field>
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
        <field name="NAME">me</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b7">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b8">
        <field name="NAME">first</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b9">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="controls_if" id="b10">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b11">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b12">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b13">
                <field name="QUERY">length</field>
                <field name="ARRAY">a</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b14">
            <field name="ARRAY">b</field>
            <value name="INDEX">
              <block type="var_get" id="b15">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="array_get" id="b16">
                <field name="ARRAY">a</field>
                <value name="INDEX">
                  <block type="var_get" id="b17">
                    <field name="VAR">first</field>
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
    </statement>
  </block>
  <block type="parameter_declare" id="b18" x="0" y="640">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b19">
        <field name="NUM">10</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b20">
    <field name="NAME">group</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b21">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b22">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b23">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b24">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b25">
            <field name="OP">ADD</field>
            <value name="A">
              <shadow type="math_number" id="b26">
                <field name="NUM">10</field>
              </shadow>
            </value>
            <value name="B">
              <block type="var_get" id="b27">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b28">
    <field name="ROLE">array</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b29">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b30"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b31">
    <mutation items="2"></mutation>
    <field name="KERNEL">follow</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b32">
        <field name="QUERY">length</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="GROUP">
      <block type="var_get" id="b33">
        <field name="VAR">group</field>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b34">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b35">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b36">
    <mutation items="2"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b37">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b38">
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
</xml>
