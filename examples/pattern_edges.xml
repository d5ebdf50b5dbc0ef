<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="array_declare" id="b1" x="0" y="0">
    <field name="ROLE">input</field>
    <field name="NAME">picture</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b2">
        <value name="ROWS">
          <shadow type="math_number" id="b3">
            <field name="NUM">60</field>
          </shadow>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b4">
            <field name="NUM">96</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b5">
        <field name="ROW">y</field>
        <field name="COLUMN">x</field>
        <value name="VALUE">
          <block type="math_convert" id="b6">
            <field name="TYPE">float</field>
            <value name="VALUE">
              <block type="math_modulo" id="b7">
                <value name="DIVIDEND">
                  <block type="math_quotient" id="b8">
                    <value name="DIVIDEND">
                      <block type="math_arithmetic" id="b9">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b10">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <block type="var_get" id="b11">
                                <field name="VAR">x</field>
                              </block>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b12">
                                <field name="VAR">x</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_arithmetic" id="b13">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <block type="math_arithmetic" id="b14">
                                <field name="OP">MULTIPLY</field>
                                <value name="A">
                                  <block type="var_get" id="b15">
                                    <field name="VAR">y</field>
                                  </block>
                                </value>
                                <value name="B">
                                  <block type="var_get" id="b16">
                                    <field name="VAR">y</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b17">
                                <field name="NUM">2</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <shadow type="math_number" id="b18">
                        <field name="NUM">900</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b19">
                    <field name="NUM">2</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b20">
    <field name="ROLE">array</field>
    <field name="NAME">edges</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b21">
        <field name="ARRAY">picture</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b22"></shadow>
    </value>
    <next>
  <block type="pattern_stencil" id="b23">
    <field name="TARGET">edges</field>
    <field name="SOURCE">picture</field>
    <field name="EDGE">NEAREST</field>
    <comment>A cell that differs from its four neighbours lies on an edge.</comment>
    <value name="VALUE">
      <block type="math_function" id="b24">
        <field name="FUNCTION">abs</field>
        <value name="X">
          <block type="math_arithmetic" id="b25">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="math_arithmetic" id="b26">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="math_arithmetic" id="b27">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b28">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b29">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <shadow type="math_number" id="b30">
                                <field name="NUM">4</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="pattern_neighbour" id="b31">
                                <value name="ROW">
                                  <shadow type="math_number" id="b32">
                                    <field name="NUM">0</field>
                                  </shadow>
                                </value>
                                <value name="COLUMN">
                                  <shadow type="math_number" id="b33">
                                    <field name="NUM">0</field>
                                  </shadow>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="pattern_neighbour" id="b34">
                            <value name="ROW">
                              <shadow type="math_number" id="b35">
                                <field name="NUM">-1</field>
                              </shadow>
                            </value>
                            <value name="COLUMN">
                              <shadow type="math_number" id="b36">
                                <field name="NUM">0</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="pattern_neighbour" id="b37">
                        <value name="ROW">
                          <shadow type="math_number" id="b38">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                        <value name="COLUMN">
                          <shadow type="math_number" id="b39">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="pattern_neighbour" id="b40">
                    <value name="ROW">
                      <shadow type="math_number" id="b41">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                    <value name="COLUMN">
                      <shadow type="math_number" id="b42">
                        <field name="NUM">-1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="pattern_neighbour" id="b43">
                <value name="ROW">
                  <shadow type="math_number" id="b44">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="COLUMN">
                  <shadow type="math_number" id="b45">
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
  <block type="array_declare" id="b46">
    <field name="ROLE">array</field>
    <field name="NAME">turned</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b47">
        <value name="ROWS">
          <block type="array_size" id="b48">
            <field name="QUERY">columns</field>
            <field name="ARRAY">edges</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="array_size" id="b49">
            <field name="QUERY">rows</field>
            <field name="ARRAY">edges</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b50"></shadow>
    </value>
    <next>
  <block type="pattern_transpose" id="b51">
    <field name="TARGET">turned</field>
    <field name="SOURCE">edges</field>
    <next>
  <block type="array_show" id="b52">
    <field name="ARRAY">edges</field>
    <next>
  <block type="array_show" id="b53">
    <field name="ARRAY">turned</field>
    <next>
  <block type="text_print" id="b54">
    <value name="TEXT">
      <shadow type="text" id="b55">
        <field name="TEXT">The edges, and the same with rows and columns exchanged.</field>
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
</xml>
