<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">steps</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">board</field>
    <field name="TYPE">int</field>
    <comment>A glider. 1 is alive and 0 is dead.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b4">
        <value name="ROWS">
          <shadow type="math_number" id="b5">
            <field name="NUM">5</field>
          </shadow>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b6">
            <field name="NUM">6</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_list" id="b7">
        <field name="NUMBERS">0 1 0 0 0 0  0 0 1 0 0 0  1 1 1 0 0 0  0 0 0 0 0 0  0 0 0 0 0 0</field>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b8">
    <field name="ROLE">array</field>
    <field name="NAME">next</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b9">
        <field name="ARRAY">board</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b10"></shadow>
    </value>
    <next>
  <block type="controls_repeat_ext" id="b11">
    <value name="TIMES">
      <block type="var_get" id="b12">
        <field name="VAR">steps</field>
      </block>
    </value>
    <statement name="DO">
      <block type="parallel_for_2d" id="b13">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <comment>One generation of Conway's Game of Life.</comment>
        <value name="SHAPE">
          <shadow type="array_whole" id="b14">
            <field name="ARRAY">board</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b15">
            <field name="NAME">alive</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get_2d" id="b16">
                <field name="ARRAY">board</field>
                <value name="ROW">
                  <block type="var_get" id="b17">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b18">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b19">
            <field name="NAME">neighbours</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_negate" id="b20">
                <value name="VALUE">
                  <block type="var_get" id="b21">
                    <field name="VAR">alive</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="loop_count" id="b22">
            <field name="NAME">dy</field>
            <field name="OP">LTE</field>
            <comment>The edges wrap around.</comment>
            <value name="FROM">
              <shadow type="math_number" id="b23">
                <field name="NUM">-1</field>
              </shadow>
            </value>
            <value name="TO">
              <shadow type="math_number" id="b24">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b25">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b26">
                <field name="NAME">y</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_modulo" id="b27">
                    <value name="DIVIDEND">
                      <block type="math_arithmetic" id="b28">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b29">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="var_get" id="b30">
                                <field name="VAR">row</field>
                              </block>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b31">
                                <field name="VAR">dy</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="array_size" id="b32">
                            <field name="QUERY">rows</field>
                            <field name="ARRAY">board</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <block type="array_size" id="b33">
                        <field name="QUERY">rows</field>
                        <field name="ARRAY">board</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="loop_count" id="b34">
                <field name="NAME">dx</field>
                <field name="OP">LTE</field>
                <value name="FROM">
                  <shadow type="math_number" id="b35">
                    <field name="NUM">-1</field>
                  </shadow>
                </value>
                <value name="TO">
                  <shadow type="math_number" id="b36">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <value name="BY">
                  <shadow type="math_number" id="b37">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <statement name="DO">
                  <block type="var_declare" id="b38">
                    <field name="NAME">x</field>
                    <field name="TYPE">auto</field>
                    <value name="VALUE">
                      <block type="math_modulo" id="b39">
                        <value name="DIVIDEND">
                          <block type="math_arithmetic" id="b40">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="math_arithmetic" id="b41">
                                <field name="OP">ADD</field>
                                <value name="A">
                                  <block type="var_get" id="b42">
                                    <field name="VAR">col</field>
                                  </block>
                                </value>
                                <value name="B">
                                  <block type="var_get" id="b43">
                                    <field name="VAR">dx</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="B">
                              <block type="array_size" id="b44">
                                <field name="QUERY">columns</field>
                                <field name="ARRAY">board</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="DIVISOR">
                          <block type="array_size" id="b45">
                            <field name="QUERY">columns</field>
                            <field name="ARRAY">board</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <next>
                  <block type="var_change" id="b46">
                    <field name="VAR">neighbours</field>
                    <value name="DELTA">
                      <block type="array_get_2d" id="b47">
                        <field name="ARRAY">board</field>
                        <value name="ROW">
                          <block type="var_get" id="b48">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b49">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                    </next>
                  </block>
                </statement>
              </block>
                </next>
              </block>
            </statement>
            <next>
          <block type="var_declare" id="b50">
            <field name="NAME">survives</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="logic_operation" id="b51">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b52">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b53">
                        <field name="VAR">alive</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b54">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b55">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b56">
                        <field name="VAR">neighbours</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b57">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set_2d" id="b58">
            <field name="ARRAY">next</field>
            <value name="ROW">
              <block type="var_get" id="b59">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b60">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="logic_ternary" id="b61">
                <value name="IF">
                  <block type="logic_operation" id="b62">
                    <field name="OP">OR</field>
                    <value name="A">
                      <block type="var_get" id="b63">
                        <field name="VAR">survives</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="logic_compare" id="b64">
                        <field name="OP">EQ</field>
                        <value name="A">
                          <block type="var_get" id="b65">
                            <field name="VAR">neighbours</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b66">
                            <field name="NUM">3</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="THEN">
                  <shadow type="math_number" id="b67">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <value name="ELSE">
                  <shadow type="math_number" id="b68">
                    <field name="NUM">0</field>
                  </shadow>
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
            </next>
          </block>
        </statement>
        <next>
      <block type="array_swap" id="b69">
        <field name="A">board</field>
        <field name="B">next</field>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b70">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b71">
        <field name="ARRAY">board</field>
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
</xml>
