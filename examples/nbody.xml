<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">5</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">steps</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">10</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b5">
    <field name="NAME">DT</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">0.01</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b7">
    <field name="NAME">SOFTENING</field>
    <field name="TYPE">auto</field>
    <comment>Keeps the force finite when two bodies meet.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b8">
        <field name="NUM">0.01</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">input</field>
    <field name="NAME">positions</field>
    <field name="TYPE">float</field>
    <comment>One body a row: x, y and z. All have mass 1 and start at rest.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b10">
        <value name="ROWS">
          <block type="var_get" id="b11">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b12">
            <field name="NUM">3</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b13">
        <value name="LOW">
          <shadow type="math_number" id="b14">
            <field name="NUM">-1</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b15">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="SEED">
          <shadow type="math_number" id="b16">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="require" id="b17">
    <value name="CONDITION">
      <block type="logic_compare" id="b18">
        <field name="OP">EQ</field>
        <value name="A">
          <block type="array_size" id="b19">
            <field name="QUERY">columns</field>
            <field name="ARRAY">positions</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b20">
            <field name="NUM">3</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="MESSAGE">
      <shadow type="text" id="b21">
        <field name="TEXT">positions must have three columns.</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b22">
    <field name="ROLE">array</field>
    <field name="NAME">velocities</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b23">
        <field name="ARRAY">positions</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b24"></shadow>
    </value>
    <next>
  <block type="controls_repeat_ext" id="b25">
    <value name="TIMES">
      <block type="var_get" id="b26">
        <field name="VAR">steps</field>
      </block>
    </value>
    <statement name="DO">
      <block type="parallel_for" id="b27">
        <field name="I">body</field>
        <comment>Every body pulls on every other.</comment>
        <value name="SHAPE">
          <block type="array_size" id="b28">
            <field name="QUERY">rows</field>
            <field name="ARRAY">positions</field>
          </block>
        </value>
        <statement name="DO">
          <block type="array_declare" id="b29">
            <field name="ROLE">array</field>
            <field name="NAME">pull</field>
            <field name="TYPE">float</field>
            <value name="SHAPE">
              <shadow type="math_number" id="b30">
                <field name="NUM">3</field>
              </shadow>
            </value>
            <value name="FILL">
              <shadow type="fill_zeros" id="b31"></shadow>
            </value>
            <next>
          <block type="loop_count" id="b32">
            <field name="NAME">other</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <shadow type="math_number" id="b33">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <block type="array_size" id="b34">
                <field name="QUERY">rows</field>
                <field name="ARRAY">positions</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b35">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="array_declare" id="b36">
                <field name="ROLE">array</field>
                <field name="NAME">gap</field>
                <field name="TYPE">float</field>
                <value name="SHAPE">
                  <shadow type="math_number" id="b37">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
                <value name="FILL">
                  <block type="fill_formula" id="b38">
                    <field name="I">axis</field>
                    <value name="VALUE">
                      <block type="math_arithmetic" id="b39">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="array_get_2d" id="b40">
                            <field name="ARRAY">positions</field>
                            <value name="ROW">
                              <block type="var_get" id="b41">
                                <field name="VAR">other</field>
                              </block>
                            </value>
                            <value name="COLUMN">
                              <block type="var_get" id="b42">
                                <field name="VAR">axis</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="array_get_2d" id="b43">
                            <field name="ARRAY">positions</field>
                            <value name="ROW">
                              <block type="var_get" id="b44">
                                <field name="VAR">body</field>
                              </block>
                            </value>
                            <value name="COLUMN">
                              <block type="var_get" id="b45">
                                <field name="VAR">axis</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_declare" id="b46">
                <field name="NAME">square</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="var_get" id="b47">
                    <field name="VAR">SOFTENING</field>
                  </block>
                </value>
                <next>
              <block type="loop_count" id="b48">
                <field name="NAME">axis</field>
                <field name="OP">LT</field>
                <value name="FROM">
                  <shadow type="math_number" id="b49">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="TO">
                  <shadow type="math_number" id="b50">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
                <value name="BY">
                  <shadow type="math_number" id="b51">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <statement name="DO">
                  <block type="var_change" id="b52">
                    <field name="VAR">square</field>
                    <value name="DELTA">
                      <block type="math_arithmetic" id="b53">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="array_get" id="b54">
                            <field name="ARRAY">gap</field>
                            <value name="INDEX">
                              <block type="var_get" id="b55">
                                <field name="VAR">axis</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="array_get" id="b56">
                            <field name="ARRAY">gap</field>
                            <value name="INDEX">
                              <block type="var_get" id="b57">
                                <field name="VAR">axis</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </statement>
                <next>
              <block type="var_declare" id="b58">
                <field name="NAME">strength</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b59">
                    <field name="OP">DIVIDE</field>
                    <value name="A">
                      <block type="math_function" id="b60">
                        <field name="FUNCTION">rsqrt</field>
                        <value name="X">
                          <block type="var_get" id="b61">
                            <field name="VAR">square</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b62">
                        <field name="VAR">square</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="loop_count" id="b63">
                <field name="NAME">axis</field>
                <field name="OP">LT</field>
                <value name="FROM">
                  <shadow type="math_number" id="b64">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="TO">
                  <shadow type="math_number" id="b65">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
                <value name="BY">
                  <shadow type="math_number" id="b66">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <statement name="DO">
                  <block type="array_change" id="b67">
                    <field name="ARRAY">pull</field>
                    <value name="INDEX">
                      <block type="var_get" id="b68">
                        <field name="VAR">axis</field>
                      </block>
                    </value>
                    <value name="DELTA">
                      <block type="math_arithmetic" id="b69">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="array_get" id="b70">
                            <field name="ARRAY">gap</field>
                            <value name="INDEX">
                              <block type="var_get" id="b71">
                                <field name="VAR">axis</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b72">
                            <field name="VAR">strength</field>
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
            <next>
          <block type="loop_count" id="b73">
            <field name="NAME">axis</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <shadow type="math_number" id="b74">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <shadow type="math_number" id="b75">
                <field name="NUM">3</field>
              </shadow>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b76">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="array_change_2d" id="b77">
                <field name="ARRAY">velocities</field>
                <value name="ROW">
                  <block type="var_get" id="b78">
                    <field name="VAR">body</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b79">
                    <field name="VAR">axis</field>
                  </block>
                </value>
                <value name="DELTA">
                  <block type="math_arithmetic" id="b80">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="array_get" id="b81">
                        <field name="ARRAY">pull</field>
                        <value name="INDEX">
                          <block type="var_get" id="b82">
                            <field name="VAR">axis</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b83">
                        <field name="VAR">DT</field>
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
        </statement>
        <next>
      <block type="parallel_for_2d" id="b84">
        <field name="ROW">body</field>
        <field name="COLUMN">axis</field>
        <comment>A second loop, so that no body moves while others still look at it.</comment>
        <value name="SHAPE">
          <shadow type="array_whole" id="b85">
            <field name="ARRAY">positions</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="array_change_2d" id="b86">
            <field name="ARRAY">positions</field>
            <value name="ROW">
              <block type="var_get" id="b87">
                <field name="VAR">body</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b88">
                <field name="VAR">axis</field>
              </block>
            </value>
            <value name="DELTA">
              <block type="math_arithmetic" id="b89">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="array_get_2d" id="b90">
                    <field name="ARRAY">velocities</field>
                    <value name="ROW">
                      <block type="var_get" id="b91">
                        <field name="VAR">body</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b92">
                        <field name="VAR">axis</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b93">
                    <field name="VAR">DT</field>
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
    <next>
  <block type="array_print" id="b94">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b95">
        <field name="ARRAY">positions</field>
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
    </next>
  </block>
</xml>
