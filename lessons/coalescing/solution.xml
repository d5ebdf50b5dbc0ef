<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">negative</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">b</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b4">
        <field name="NAME">row</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b5">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b6">
        <field name="NAME">col</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b7">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b8">
        <field name="NAME">rows</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_size" id="b9">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b10">
        <field name="NAME">cols</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_size" id="b11">
            <field name="QUERY">columns</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b12">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_operation" id="b13">
            <field name="OP">AND</field>
            <value name="A">
              <block type="logic_compare" id="b14">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b15">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b16">
                    <field name="VAR">rows</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="logic_compare" id="b17">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b18">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b19">
                    <field name="VAR">cols</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set_2d" id="b20">
            <field name="ARRAY">b</field>
            <value name="ROW">
              <block type="var_get" id="b21">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b22">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b23">
                <field name="OP">MINUS</field>
                <value name="A">
                  <shadow type="math_number" id="b24">
                    <field name="NUM">255</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="array_get_2d" id="b25">
                    <field name="ARRAY">a</field>
                    <value name="ROW">
                      <block type="var_get" id="b26">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b27">
                        <field name="VAR">col</field>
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
    </statement>
  </block>
  <block type="parameter_declare" id="b28" x="0" y="760">
    <field name="NAME">rows</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b29">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b30">
    <field name="NAME">cols</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b31">
        <field name="NUM">96</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b32">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b33">
        <value name="ROWS">
          <block type="var_get" id="b34">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b35">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b36">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b37">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b38">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b39">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b40">
                    <field name="NUM">2</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="var_get" id="b41">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b42">
    <field name="ROLE">array</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b43">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b44"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b45">
    <mutation items="2"></mutation>
    <field name="KERNEL">negative</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="shape_2d" id="b46">
        <value name="ROWS">
          <block type="var_get" id="b47">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b48">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="GROUP">
      <block type="shape_2d" id="b49">
        <value name="ROWS">
          <shadow type="math_number" id="b50">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b51">
            <field name="NUM">32</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b52">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b53">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <next>
  <block type="array_show" id="b54">
    <field name="ARRAY">a</field>
    <next>
  <block type="array_show" id="b55">
    <field name="ARRAY">b</field>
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
</xml>
