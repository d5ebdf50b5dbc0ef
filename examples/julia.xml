<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">width</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">176</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">height</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">110</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b5">
    <field name="NAME">frames</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">23</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b7">
    <field name="ROLE">array</field>
    <field name="NAME">picture</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b8">
        <value name="ROWS">
          <block type="var_get" id="b9">
            <field name="VAR">height</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b10">
            <field name="VAR">width</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="loop_count" id="b12">
    <field name="NAME">frame</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b13">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="var_get" id="b14">
        <field name="VAR">frames</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b15">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b16">
        <field name="NAME">angle</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b17">
            <field name="OP">ADD</field>
            <value name="A">
              <shadow type="math_number" id="b18">
                <field name="NUM">2</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b19">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="var_get" id="b20">
                    <field name="VAR">frame</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b21">
                    <field name="NUM">10</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b22">
        <field name="NAME">cx</field>
        <field name="TYPE">auto</field>
        <comment>The point c moves a little along a circle in each frame.</comment>
        <value name="VALUE">
          <block type="math_arithmetic" id="b23">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b24">
                <field name="NUM">0.79</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_function" id="b25">
                <field name="FUNCTION">cos</field>
                <value name="X">
                  <block type="var_get" id="b26">
                    <field name="VAR">angle</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b27">
        <field name="NAME">cy</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b28">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b29">
                <field name="NUM">0.79</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_function" id="b30">
                <field name="FUNCTION">sin</field>
                <value name="X">
                  <block type="var_get" id="b31">
                    <field name="VAR">angle</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b32">
        <field name="NAME">pixel</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b33">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <shadow type="math_number" id="b34">
                <field name="NUM">2.4</field>
              </shadow>
            </value>
            <value name="B">
              <block type="var_get" id="b35">
                <field name="VAR">height</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="parallel_for_2d" id="b36">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <comment>How many rounds of z = z * z + c it takes each point to escape.</comment>
        <value name="SHAPE">
          <block type="var_get" id="b37">
            <field name="VAR">picture</field>
          </block>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b38">
            <field name="NAME">x</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b39">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b40">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b41">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b42">
                        <field name="OP">DIVIDE</field>
                        <value name="A">
                          <block type="var_get" id="b43">
                            <field name="VAR">width</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b44">
                            <field name="NUM">2</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b45">
                    <field name="VAR">pixel</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b46">
            <field name="NAME">y</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b47">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b48">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b49">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b50">
                        <field name="OP">DIVIDE</field>
                        <value name="A">
                          <block type="var_get" id="b51">
                            <field name="VAR">height</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b52">
                            <field name="NUM">2</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b53">
                    <field name="VAR">pixel</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b54">
            <field name="NAME">rounds</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <shadow type="math_number" id="b55">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="controls_repeat_ext" id="b56">
            <value name="TIMES">
              <shadow type="math_number" id="b57">
                <field name="NUM">40</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b58">
                <field name="NAME">xx</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b59">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="var_get" id="b60">
                        <field name="VAR">x</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b61">
                        <field name="VAR">x</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_declare" id="b62">
                <field name="NAME">yy</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b63">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="var_get" id="b64">
                        <field name="VAR">y</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b65">
                        <field name="VAR">y</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="controls_if" id="b66">
                <mutation elseif="0" else="0"></mutation>
                <value name="IF0">
                  <block type="logic_compare" id="b67">
                    <field name="OP">GTE</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b68">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b69">
                            <field name="VAR">xx</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b70">
                            <field name="VAR">yy</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b71">
                        <field name="NUM">4</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <statement name="DO0">
                  <block type="controls_flow_statements" id="b72">
                    <field name="FLOW">BREAK</field>
                  </block>
                </statement>
                <next>
              <block type="var_set" id="b73">
                <field name="VAR">y</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b74">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b75">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b76">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <shadow type="math_number" id="b77">
                                <field name="NUM">2</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b78">
                                <field name="VAR">x</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b79">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b80">
                        <field name="VAR">cy</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_set" id="b81">
                <field name="VAR">x</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b82">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b83">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="var_get" id="b84">
                            <field name="VAR">xx</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b85">
                            <field name="VAR">yy</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b86">
                        <field name="VAR">cx</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_change" id="b87">
                <field name="VAR">rounds</field>
                <value name="DELTA">
                  <shadow type="math_number" id="b88">
                    <field name="NUM">1</field>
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
            </statement>
            <next>
          <block type="array_set_2d" id="b89">
            <field name="ARRAY">picture</field>
            <value name="ROW">
              <block type="var_get" id="b90">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b91">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b92">
                <field name="VAR">rounds</field>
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
      <block type="array_show" id="b93">
        <field name="ARRAY">picture</field>
        <comment>The pictures of one block play as a film.</comment>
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
    <next>
  <block type="text_print" id="b94">
    <value name="TEXT">
      <block type="text_join" id="b95">
        <mutation items="2"></mutation>
        <value name="ADD0">
          <block type="var_get" id="b96">
            <field name="VAR">frames</field>
          </block>
        </value>
        <value name="ADD1">
          <shadow type="text" id="b97">
            <field name="TEXT"> frames</field>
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
    </next>
  </block>
</xml>
