<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">smooth</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">b</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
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
        <field name="NAME">n</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_size" id="b7">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b8">
        <field name="NAME">sum</field>
        <field name="TYPE">float</field>
        <value name="VALUE">
          <shadow type="math_number" id="b9">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b10">
        <field name="NAME">k</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b11">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <shadow type="math_number" id="b12">
            <field name="NUM">3</field>
          </shadow>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b13">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b14">
            <field name="NAME">j</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="var_get" id="b15">
                <field name="VAR">i</field>
              </block>
            </value>
            <next>
          <block type="controls_if" id="b16">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b17">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b18">
                    <field name="OP">GTE</field>
                    <value name="A">
                      <block type="var_get" id="b19">
                        <field name="VAR">j</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b20">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b21">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b22">
                        <field name="VAR">j</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b23">
                        <field name="VAR">n</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="var_change" id="b24">
                <field name="VAR">sum</field>
                <value name="DELTA">
                  <shadow type="math_number" id="b25">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </statement>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="array_set" id="b26">
        <field name="ARRAY">b</field>
        <value name="INDEX">
          <block type="var_get" id="b27">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b28">
            <field name="VAR">sum</field>
          </block>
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
    </statement>
  </block>
  <block type="constant_array" id="b29" x="0" y="850">
    <field name="NAME">weights</field>
    <field name="TYPE">float</field>
    <field name="NUMBERS">0.25 0.5 0.25</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b30">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b31">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b32">
        <field name="NUM">12</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b33">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b34">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b35">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b36">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b37">
                <field name="NUM">4</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_modulo" id="b38">
                <value name="DIVIDEND">
                  <block type="var_get" id="b39">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b40">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b41">
    <field name="ROLE">array</field>
    <field name="NAME">b</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b42">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b43"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b44">
    <mutation items="2"></mutation>
    <field name="KERNEL">smooth</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b45">
        <field name="QUERY">length</field>
        <field name="ARRAY">b</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b46"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b47">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b48">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b49">
    <mutation items="2"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b50">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b51">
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
