<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">1000</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b3">
    <field name="NAME">GROUP</field>
    <field name="TYPE">auto</field>
    <comment>A power of two, so that halving reaches every element.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b5">
    <field name="ROLE">input</field>
    <field name="NAME">values</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b6">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b7">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b8">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b9">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b10">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b11">
    <field name="ROLE">array</field>
    <field name="NAME">partial</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="math_quotient" id="b12">
        <value name="DIVIDEND">
          <block type="math_arithmetic" id="b13">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="math_arithmetic" id="b14">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="array_size" id="b15">
                    <field name="QUERY">length</field>
                    <field name="ARRAY">values</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b16">
                    <field name="VAR">GROUP</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b17">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="DIVISOR">
          <block type="var_get" id="b18">
            <field name="VAR">GROUP</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b19"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b20">
    <mutation items="3"></mutation>
    <field name="KERNEL">sum_groups</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b21">
        <field name="QUERY">length</field>
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="GROUP">
      <block type="var_get" id="b22">
        <field name="VAR">GROUP</field>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b23">
        <field name="VAR">values</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b24">
        <field name="VAR">partial</field>
      </shadow>
    </value>
    <value name="ARG2">
      <block type="var_get" id="b25">
        <field name="VAR">GROUP</field>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b26">
    <field name="ROLE">array</field>
    <field name="NAME">total</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b27">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b28"></shadow>
    </value>
    <next>
  <block type="loop_count" id="b29">
    <field name="NAME">i</field>
    <field name="OP">LT</field>
    <comment>Groups cannot wait for each other, so the host adds their sums.</comment>
    <value name="FROM">
      <shadow type="math_number" id="b30">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="array_size" id="b31">
        <field name="QUERY">length</field>
        <field name="ARRAY">partial</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b32">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="array_change" id="b33">
        <field name="ARRAY">total</field>
        <value name="INDEX">
          <shadow type="math_number" id="b34">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="DELTA">
          <block type="array_get" id="b35">
            <field name="ARRAY">partial</field>
            <value name="INDEX">
              <block type="var_get" id="b36">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b37">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b38">
        <field name="ARRAY">total</field>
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
    </next>
  </block>
  <block type="kernel_define" id="b39" x="0" y="830">
    <field name="NAME">sum_groups</field>
    <comment>Each group adds up its own stretch of the values.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b40">
        <field name="NAME">values</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b41">
        <field name="NAME">partial</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_local_parameter" id="b42">
        <field name="NAME">scratch</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b43">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b44">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b45">
        <field name="NAME">me</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b46">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b47">
        <field name="ARRAY">scratch</field>
        <value name="INDEX">
          <block type="var_get" id="b48">
            <field name="VAR">me</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="logic_ternary" id="b49">
            <value name="IF">
              <block type="logic_compare" id="b50">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b51">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="B">
                  <block type="array_size" id="b52">
                    <field name="QUERY">length</field>
                    <field name="ARRAY">values</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="THEN">
              <block type="array_get" id="b53">
                <field name="ARRAY">values</field>
                <value name="INDEX">
                  <block type="var_get" id="b54">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ELSE">
              <shadow type="math_number" id="b55">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="barrier" id="b56">
        <field name="FUNCTION">barrier_local</field>
        <next>
      <block type="loop_for" id="b57">
        <field name="NAME">stride</field>
        <comment>In each round the lower half adds in the upper half.</comment>
        <value name="FIRST">
          <block type="math_quotient" id="b58">
            <value name="DIVIDEND">
              <block type="array_size" id="b59">
                <field name="QUERY">length</field>
                <field name="ARRAY">scratch</field>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b60">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="CONDITION">
          <block type="logic_compare" id="b61">
            <field name="OP">GT</field>
            <value name="A">
              <block type="var_get" id="b62">
                <field name="VAR">stride</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b63">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="NEXT">
          <block type="math_quotient" id="b64">
            <value name="DIVIDEND">
              <block type="var_get" id="b65">
                <field name="VAR">stride</field>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b66">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="controls_if" id="b67">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b68">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b69">
                    <field name="VAR">me</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b70">
                    <field name="VAR">stride</field>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_change" id="b71">
                <field name="ARRAY">scratch</field>
                <value name="INDEX">
                  <block type="var_get" id="b72">
                    <field name="VAR">me</field>
                  </block>
                </value>
                <value name="DELTA">
                  <block type="array_get" id="b73">
                    <field name="ARRAY">scratch</field>
                    <value name="INDEX">
                      <block type="math_arithmetic" id="b74">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b75">
                            <field name="VAR">me</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b76">
                            <field name="VAR">stride</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="barrier" id="b77">
            <field name="FUNCTION">barrier_local</field>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="controls_if" id="b78">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b79">
            <field name="OP">EQ</field>
            <value name="A">
              <block type="var_get" id="b80">
                <field name="VAR">me</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b81">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set" id="b82">
            <field name="ARRAY">partial</field>
            <value name="INDEX">
              <block type="work_item" id="b83">
                <field name="FUNCTION">get_group_id</field>
                <field name="DIMENSION">0</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="array_get" id="b84">
                <field name="ARRAY">scratch</field>
                <value name="INDEX">
                  <shadow type="math_number" id="b85">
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
    </statement>
  </block>
</xml>
