<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">ope1</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b5">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="var_get" id="b6">
            <field name="VAR">i</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b7">
    <field name="ROLE">input</field>
    <field name="NAME">ope2</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b8">
        <field name="ARRAY">ope1</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b9">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b10">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b11">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b12">
                <field name="NUM">4</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b13">
    <field name="ROLE">array</field>
    <field name="NAME">result</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b14">
        <field name="ARRAY">ope1</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b15"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b16">
    <mutation items="3"></mutation>
    <field name="KERNEL">vector_add</field>
    <field name="FIT">AT_LEAST</field>
    <comment>One work-item for each element.</comment>
    <value name="ITEMS">
      <block type="array_size" id="b17">
        <field name="QUERY">length</field>
        <field name="ARRAY">result</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b18"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b19">
        <field name="VAR">ope1</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b20">
        <field name="VAR">ope2</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b21">
        <field name="VAR">result</field>
      </shadow>
    </value>
    <next>
  <block type="loop_count" id="b22">
    <field name="NAME">i</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b23">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="array_size" id="b24">
        <field name="QUERY">length</field>
        <field name="ARRAY">result</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b25">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="print_format" id="b26">
        <mutation items="6"></mutation>
        <field name="FORMAT">result[%d]:%5.2f   =   ope1[%d]:%5.2f   +   ope2[%d]:%5.2f</field>
        <value name="VALUE0">
          <block type="var_get" id="b27">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE1">
          <block type="array_get" id="b28">
            <field name="ARRAY">result</field>
            <value name="INDEX">
              <block type="var_get" id="b29">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE2">
          <block type="var_get" id="b30">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE3">
          <block type="array_get" id="b31">
            <field name="ARRAY">ope1</field>
            <value name="INDEX">
              <block type="var_get" id="b32">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE4">
          <block type="var_get" id="b33">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE5">
          <block type="array_get" id="b34">
            <field name="ARRAY">ope2</field>
            <value name="INDEX">
              <block type="var_get" id="b35">
                <field name="VAR">i</field>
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
  <block type="kernel_define" id="b36" x="0" y="770">
    <field name="NAME">vector_add</field>
    <comment>Each work-item adds one pair of elements.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b37">
        <field name="NAME">ope1</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b38">
        <field name="NAME">ope2</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b39">
        <field name="NAME">result</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b40">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b41">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b42">
        <mutation elseif="0" else="0"></mutation>
        <comment>The last group may have more work-items than there are elements left.</comment>
        <value name="IF0">
          <block type="logic_compare" id="b43">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b44">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b45">
                <field name="QUERY">length</field>
                <field name="ARRAY">result</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b46">
            <field name="ARRAY">result</field>
            <value name="INDEX">
              <block type="var_get" id="b47">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b48">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="array_get" id="b49">
                    <field name="ARRAY">ope1</field>
                    <value name="INDEX">
                      <block type="var_get" id="b50">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="array_get" id="b51">
                    <field name="ARRAY">ope2</field>
                    <value name="INDEX">
                      <block type="var_get" id="b52">
                        <field name="VAR">i</field>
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
</xml>
