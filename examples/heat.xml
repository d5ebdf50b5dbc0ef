<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">size</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">6</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">steps</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">2</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b5">
    <field name="ROLE">input</field>
    <field name="NAME">heat</field>
    <field name="TYPE">float</field>
    <comment>A plate whose top edge is hot. The edges keep their temperature.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b6">
        <value name="ROWS">
          <block type="var_get" id="b7">
            <field name="VAR">size</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b8">
            <field name="VAR">size</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b9">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="logic_ternary" id="b10">
            <value name="IF">
              <block type="logic_compare" id="b11">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="var_get" id="b12">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b13">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="THEN">
              <shadow type="math_number" id="b14">
                <field name="NUM">100</field>
              </shadow>
            </value>
            <value name="ELSE">
              <shadow type="math_number" id="b15">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b16">
    <field name="ROLE">array</field>
    <field name="NAME">next</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b17">
        <field name="ARRAY">heat</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b18"></shadow>
    </value>
    <next>
  <block type="controls_repeat_ext" id="b19">
    <value name="TIMES">
      <block type="var_get" id="b20">
        <field name="VAR">steps</field>
      </block>
    </value>
    <statement name="DO">
      <block type="parallel_for_2d" id="b21">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <comment>Each inner point becomes the average of its four neighbours.</comment>
        <value name="SHAPE">
          <shadow type="array_whole" id="b22">
            <field name="ARRAY">heat</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="array_set_2d" id="b23">
            <field name="ARRAY">next</field>
            <value name="ROW">
              <block type="var_get" id="b24">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b25">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="array_get_2d" id="b26">
                <field name="ARRAY">heat</field>
                <value name="ROW">
                  <block type="var_get" id="b27">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b28">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b29">
            <field name="NAME">inner_row</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="logic_operation" id="b30">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b31">
                    <field name="OP">GT</field>
                    <value name="A">
                      <block type="var_get" id="b32">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b33">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b34">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b35">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b36">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="array_size" id="b37">
                            <field name="QUERY">rows</field>
                            <field name="ARRAY">heat</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b38">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b39">
            <field name="NAME">inner_col</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="logic_operation" id="b40">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b41">
                    <field name="OP">GT</field>
                    <value name="A">
                      <block type="var_get" id="b42">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b43">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b44">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b45">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b46">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="array_size" id="b47">
                            <field name="QUERY">columns</field>
                            <field name="ARRAY">heat</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b48">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="controls_if" id="b49">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b50">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="var_get" id="b51">
                    <field name="VAR">inner_row</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b52">
                    <field name="VAR">inner_col</field>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="var_declare" id="b53">
                <field name="NAME">vertical</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b54">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="array_get_2d" id="b55">
                        <field name="ARRAY">heat</field>
                        <value name="ROW">
                          <block type="math_arithmetic" id="b56">
                            <field name="OP">MINUS</field>
                            <value name="A">
                              <block type="var_get" id="b57">
                                <field name="VAR">row</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b58">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b59">
                            <field name="VAR">col</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_get_2d" id="b60">
                        <field name="ARRAY">heat</field>
                        <value name="ROW">
                          <block type="math_arithmetic" id="b61">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="var_get" id="b62">
                                <field name="VAR">row</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b63">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b64">
                            <field name="VAR">col</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_declare" id="b65">
                <field name="NAME">horizontal</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b66">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="array_get_2d" id="b67">
                        <field name="ARRAY">heat</field>
                        <value name="ROW">
                          <block type="var_get" id="b68">
                            <field name="VAR">row</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="math_arithmetic" id="b69">
                            <field name="OP">MINUS</field>
                            <value name="A">
                              <block type="var_get" id="b70">
                                <field name="VAR">col</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b71">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_get_2d" id="b72">
                        <field name="ARRAY">heat</field>
                        <value name="ROW">
                          <block type="var_get" id="b73">
                            <field name="VAR">row</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="math_arithmetic" id="b74">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="var_get" id="b75">
                                <field name="VAR">col</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b76">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="array_set_2d" id="b77">
                <field name="ARRAY">next</field>
                <value name="ROW">
                  <block type="var_get" id="b78">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b79">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b80">
                    <field name="OP">DIVIDE</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b81">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b82">
                            <field name="VAR">vertical</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b83">
                            <field name="VAR">horizontal</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b84">
                        <field name="NUM">4</field>
                      </shadow>
                    </value>
                  </block>
                </value>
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
        </statement>
        <next>
      <block type="array_swap" id="b85">
        <field name="A">heat</field>
        <field name="B">next</field>
        <comment>The arrays stay on the device for the whole loop.</comment>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b86">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b87">
        <field name="ARRAY">heat</field>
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
