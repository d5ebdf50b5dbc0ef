<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">array</field>
    <field name="NAME">balls</field>
    <field name="TYPE">Ball</field>
    <field name="LAYOUT">aos</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b5">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="record_new" id="b6" inline="false">
            <mutation items="4"></mutation>
            <field name="RECORD">Ball</field>
            <value name="ARG0">
              <shadow type="math_number" id="b7">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG1">
              <shadow type="math_number" id="b8">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG2">
              <shadow type="math_number" id="b9">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG3">
              <block type="var_get" id="b10">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b11">
    <field name="ROLE">array</field>
    <field name="NAME">b</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b12">
        <field name="ARRAY">balls</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b13"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b14">
    <mutation items="2"></mutation>
    <field name="KERNEL">weigh</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b15">
        <field name="QUERY">length</field>
        <field name="ARRAY">b</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="math_number" id="b16">
        <field name="NUM">32</field>
      </shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b17">
        <field name="VAR">balls</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b18">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b19">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b20">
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
  <block type="kernel_define" id="b21" x="0" y="750">
    <field name="NAME">weigh</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b22">
        <field name="NAME">balls</field>
        <field name="RANK">1</field>
        <field name="TYPE">Ball</field>
        <next>
      <block type="kernel_array_parameter" id="b23">
        <field name="NAME">b</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b24">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b25">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b26">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b27">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b28">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b29">
                <field name="QUERY">length</field>
                <field name="ARRAY">b</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b30">
            <field name="ARRAY">b</field>
            <value name="INDEX">
              <block type="var_get" id="b31">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b32">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b33">
                    <field name="NUM">9.8</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="record_get" id="b34">
                    <field name="FIELD">m</field>
                    <value name="RECORD">
                      <block type="array_get" id="b35">
                        <field name="ARRAY">balls</field>
                        <value name="INDEX">
                          <block type="var_get" id="b36">
                            <field name="VAR">i</field>
                          </block>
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
    </statement>
  </block>
  <block type="record_define" id="b37" x="0" y="1240">
    <field name="NAME">Ball</field>
    <statement name="FIELDS">
      <block type="record_field" id="b38">
        <field name="NAME">x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b39">
        <field name="NAME">y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b40">
        <field name="NAME">z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b41">
        <field name="NAME">m</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
</xml>
