<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">10000</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b3">
    <field name="NAME">BINS</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">16</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b5">
    <field name="ROLE">input</field>
    <field name="NAME">values</field>
    <field name="TYPE">uchar</field>
    <value name="SHAPE">
      <block type="var_get" id="b6">
        <field name="VAR">n</field>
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
            <field name="NUM">255</field>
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
    <field name="ROLE">array</field>
    <field name="NAME">counts</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b12">
        <field name="VAR">BINS</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b13"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b14">
    <mutation items="2"></mutation>
    <field name="KERNEL">histogram</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b15">
        <field name="QUERY">length</field>
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="math_number" id="b16">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b17">
        <field name="VAR">values</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b18">
        <field name="VAR">counts</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b19">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b20">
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
    </next>
  </block>
  <block type="kernel_define" id="b21" x="0" y="550">
    <field name="NAME">histogram</field>
    <comment>Each group counts in local memory first, so fewer work-items contend for a bin.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b22">
        <field name="NAME">values</field>
        <field name="RANK">1</field>
        <field name="TYPE">uchar</field>
        <next>
      <block type="kernel_array_parameter" id="b23">
        <field name="NAME">counts</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="local_array" id="b24">
        <field name="NAME">ours</field>
        <field name="TYPE">int</field>
        <value name="SHAPE">
          <block type="var_get" id="b25">
            <field name="VAR">BINS</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b26">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b27">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b28">
        <field name="NAME">me</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b29">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b30">
        <mutation elseif="0" else="0"></mutation>
        <comment>Local memory starts unset.</comment>
        <value name="IF0">
          <block type="logic_compare" id="b31">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b32">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b33">
                <field name="VAR">BINS</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b34">
            <field name="ARRAY">ours</field>
            <value name="INDEX">
              <block type="var_get" id="b35">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b36">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </statement>
        <next>
      <block type="barrier" id="b37">
        <field name="FUNCTION">barrier_local</field>
        <next>
      <block type="controls_if" id="b38">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b39">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b40">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b41">
                <field name="QUERY">length</field>
                <field name="ARRAY">values</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="atomic_change" id="b42">
            <field name="FUNCTION">atomic_add</field>
            <field name="ARRAY">ours</field>
            <value name="VALUE">
              <shadow type="math_number" id="b43">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="INDEX">
              <block type="math_quotient" id="b44">
                <value name="DIVIDEND">
                  <block type="math_arithmetic" id="b45">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="array_get" id="b46">
                        <field name="ARRAY">values</field>
                        <value name="INDEX">
                          <block type="var_get" id="b47">
                            <field name="VAR">i</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b48">
                        <field name="VAR">BINS</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b49">
                    <field name="NUM">256</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="barrier" id="b50">
        <field name="FUNCTION">barrier_local</field>
        <next>
      <block type="controls_if" id="b51">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b52">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b53">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b54">
                <field name="VAR">BINS</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="atomic_change" id="b55">
            <field name="FUNCTION">atomic_add</field>
            <field name="ARRAY">counts</field>
            <value name="VALUE">
              <block type="array_get" id="b56">
                <field name="ARRAY">ours</field>
                <value name="INDEX">
                  <block type="var_get" id="b57">
                    <field name="VAR">me</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="INDEX">
              <block type="var_get" id="b58">
                <field name="VAR">me</field>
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
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
</xml>
