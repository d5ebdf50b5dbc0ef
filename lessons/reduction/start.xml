<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">sum_groups</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">sums</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="local_array" id="b4">
        <field name="NAME">tile</field>
        <field name="TYPE">int</field>
        <value name="SHAPE">
          <block type="var_get" id="b5">
            <field name="VAR">GROUP</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b6">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b7">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b8">
        <field name="NAME">me</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b9">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b10">
        <field name="ARRAY">tile</field>
        <value name="INDEX">
          <block type="var_get" id="b11">
            <field name="VAR">me</field>
          </block>
        </value>
        <value name="VALUE">
          <shadow type="math_number" id="b12">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="controls_if" id="b13">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b14">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b15">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b16">
                <field name="QUERY">length</field>
                <field name="ARRAY">a</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b17">
            <field name="ARRAY">tile</field>
            <value name="INDEX">
              <block type="var_get" id="b18">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="array_get" id="b19">
                <field name="ARRAY">a</field>
                <value name="INDEX">
                  <block type="var_get" id="b20">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="barrier" id="b21">
        <field name="FUNCTION">barrier_local</field>
        <next>
      <block type="loop_for" id="b22">
        <field name="NAME">step</field>
        <value name="FIRST">
          <block type="math_quotient" id="b23">
            <value name="DIVIDEND">
              <block type="var_get" id="b24">
                <field name="VAR">GROUP</field>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b25">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="CONDITION">
          <block type="logic_compare" id="b26">
            <field name="OP">GT</field>
            <value name="A">
              <block type="var_get" id="b27">
                <field name="VAR">step</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b28">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="NEXT">
          <block type="math_quotient" id="b29">
            <value name="DIVIDEND">
              <block type="var_get" id="b30">
                <field name="VAR">step</field>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b31">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="barrier" id="b32">
            <field name="FUNCTION">barrier_local</field>
          </block>
        </statement>
        <next>
      <block type="controls_if" id="b33">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b34">
            <field name="OP">EQ</field>
            <value name="A">
              <block type="var_get" id="b35">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b36">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b37">
            <field name="ARRAY">sums</field>
            <value name="INDEX">
              <block type="work_item" id="b38">
                <field name="FUNCTION">get_group_id</field>
                <field name="DIMENSION">0</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="array_get" id="b39">
                <field name="ARRAY">tile</field>
                <value name="INDEX">
                  <shadow type="math_number" id="b40">
                    <field name="NUM">0</field>
                  </shadow>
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
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="constant_declare" id="b41" x="0" y="1320">
    <field name="NAME">GROUP</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b42">
        <field name="NUM">8</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b43">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b44">
        <field name="NUM">20</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b45">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b46">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b47">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b48">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b49">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b50">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="var_declare" id="b51">
    <field name="NAME">groups</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <block type="math_arithmetic" id="b52">
        <field name="OP">ADD</field>
        <value name="A">
          <block type="math_quotient" id="b53">
            <value name="DIVIDEND">
              <block type="math_arithmetic" id="b54">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="array_size" id="b55">
                    <field name="QUERY">length</field>
                    <field name="ARRAY">a</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b56">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="DIVISOR">
              <block type="var_get" id="b57">
                <field name="VAR">GROUP</field>
              </block>
            </value>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b58">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b59">
    <field name="ROLE">array</field>
    <field name="NAME">sums</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b60">
        <field name="VAR">groups</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b61"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b62">
    <mutation items="2"></mutation>
    <field name="KERNEL">sum_groups</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b63">
        <field name="QUERY">length</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="GROUP">
      <block type="var_get" id="b64">
        <field name="VAR">GROUP</field>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b65">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b66">
        <field name="VAR">sums</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b67">
    <mutation items="2"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b68">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b69">
        <field name="ARRAY">sums</field>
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
</xml>
