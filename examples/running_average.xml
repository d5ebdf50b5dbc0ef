<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="constant_declare" id="b1" x="0" y="0">
    <field name="NAME">TILE</field>
    <field name="TYPE">auto</field>
    <comment>How many values a group stages at a time.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">values</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b4">
        <field name="NUM">6</field>
      </shadow>
    </value>
    <value name="FILL">
      <block type="fill_list" id="b5">
        <field name="NUMBERS">1 2 4 3 5 7</field>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b6">
    <field name="ROLE">array</field>
    <field name="NAME">sums</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b7">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b8"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">array</field>
    <field name="NAME">averages</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b10">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b12">
    <field name="ROLE">array</field>
    <field name="NAME">clamped</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b13">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b14"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b15">
    <mutation items="4"></mutation>
    <field name="KERNEL">running_average</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="array_size" id="b16">
        <field name="QUERY">length</field>
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="GROUP">
      <block type="var_get" id="b17">
        <field name="VAR">TILE</field>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b18">
        <field name="VAR">values</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b19">
        <field name="VAR">sums</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b20">
        <field name="VAR">averages</field>
      </shadow>
    </value>
    <value name="ARG3">
      <shadow type="var_get" id="b21">
        <field name="VAR">clamped</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b22">
    <mutation items="4"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b23">
        <field name="ARRAY">values</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b24">
        <field name="ARRAY">sums</field>
      </shadow>
    </value>
    <value name="ARRAY2">
      <shadow type="array_whole" id="b25">
        <field name="ARRAY">averages</field>
      </shadow>
    </value>
    <value name="ARRAY3">
      <shadow type="array_whole" id="b26">
        <field name="ARRAY">clamped</field>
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
  <block type="kernel_define" id="b27" x="0" y="690">
    <field name="NAME">running_average</field>
    <comment>Each work-item adds up the values from the first to its own.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b28">
        <field name="NAME">values</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b29">
        <field name="NAME">sums</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b30">
        <field name="NAME">averages</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b31">
        <field name="NAME">clamped</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="local_array" id="b32">
        <field name="NAME">tile</field>
        <field name="TYPE">float</field>
        <value name="SHAPE">
          <block type="var_get" id="b33">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b34">
        <field name="NAME">index</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b35">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b36">
        <field name="NAME">place</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b37">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b38">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b39">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b40">
        <field name="NAME">start</field>
        <field name="OP">LTE</field>
        <value name="FROM">
          <shadow type="math_number" id="b41">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="math_arithmetic" id="b42">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="work_item" id="b43">
                <field name="FUNCTION">get_group_id</field>
                <field name="DIMENSION">0</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b44">
                <field name="VAR">TILE</field>
              </block>
            </value>
          </block>
        </value>
        <value name="BY">
          <block type="var_get" id="b45">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <statement name="DO">
          <block type="controls_if" id="b46">
            <mutation elseif="0" else="0"></mutation>
            <comment>Each work-item stages one value for the whole group.</comment>
            <value name="IF0">
              <block type="logic_compare" id="b47">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="math_arithmetic" id="b48">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b49">
                        <field name="VAR">start</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b50">
                        <field name="VAR">place</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="array_size" id="b51">
                    <field name="QUERY">length</field>
                    <field name="ARRAY">values</field>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set" id="b52">
                <field name="ARRAY">tile</field>
                <value name="INDEX">
                  <block type="var_get" id="b53">
                    <field name="VAR">place</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="array_get" id="b54">
                    <field name="ARRAY">values</field>
                    <value name="INDEX">
                      <block type="math_arithmetic" id="b55">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b56">
                            <field name="VAR">start</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b57">
                            <field name="VAR">place</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="barrier" id="b58">
            <field name="FUNCTION">barrier_local</field>
            <next>
          <block type="loop_count" id="b59">
            <field name="NAME">k</field>
            <field name="OP">LT</field>
            <comment>Add the staged values, up to this work-item's own.</comment>
            <value name="FROM">
              <shadow type="math_number" id="b60">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <block type="math_function_2" id="b61">
                <field name="FUNCTION">min</field>
                <value name="X">
                  <block type="var_get" id="b62">
                    <field name="VAR">TILE</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="math_arithmetic" id="b63">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_function_2" id="b64">
                        <field name="FUNCTION">min</field>
                        <value name="X">
                          <block type="math_arithmetic" id="b65">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="var_get" id="b66">
                                <field name="VAR">index</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b67">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="Y">
                          <block type="array_size" id="b68">
                            <field name="QUERY">length</field>
                            <field name="ARRAY">values</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b69">
                        <field name="VAR">start</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b70">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_change" id="b71">
                <field name="VAR">sum</field>
                <value name="DELTA">
                  <block type="array_get" id="b72">
                    <field name="ARRAY">tile</field>
                    <value name="INDEX">
                      <block type="var_get" id="b73">
                        <field name="VAR">k</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="barrier" id="b74">
            <field name="FUNCTION">barrier_local</field>
            <comment>Nobody may refill the tile while another still reads it.</comment>
          </block>
            </next>
          </block>
            </next>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="controls_if" id="b75">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b76">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b77">
                <field name="VAR">index</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b78">
                <field name="QUERY">length</field>
                <field name="ARRAY">values</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="var_declare" id="b79">
            <field name="NAME">average</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b80">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="var_get" id="b81">
                    <field name="VAR">sum</field>
                  </block>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b82">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b83">
                        <field name="VAR">index</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b84">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set" id="b85">
            <field name="ARRAY">sums</field>
            <value name="INDEX">
              <block type="var_get" id="b86">
                <field name="VAR">index</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b87">
                <field name="VAR">sum</field>
              </block>
            </value>
            <next>
          <block type="array_set" id="b88">
            <field name="ARRAY">averages</field>
            <value name="INDEX">
              <block type="var_get" id="b89">
                <field name="VAR">index</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b90">
                <field name="VAR">average</field>
              </block>
            </value>
            <next>
          <block type="array_set" id="b91">
            <field name="ARRAY">clamped</field>
            <value name="INDEX">
              <block type="var_get" id="b92">
                <field name="VAR">index</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_function_2" id="b93">
                <field name="FUNCTION">min</field>
                <value name="X">
                  <block type="array_get" id="b94">
                    <field name="ARRAY">values</field>
                    <value name="INDEX">
                      <block type="var_get" id="b95">
                        <field name="VAR">index</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b96">
                    <field name="VAR">average</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
            </next>
          </block>
            </next>
          </block>
            </next>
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
