<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">width</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">21</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">height</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">15</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b5">
    <field name="NAME">limit</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">99</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b7">
    <field name="ROLE">array</field>
    <field name="NAME">counts</field>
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
  <block type="parallel_for_2d" id="b12">
    <field name="ROW">row</field>
    <field name="COLUMN">col</field>
    <comment>How many rounds of z = z * z + c it takes each point to leave the circle of radius 2.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b13">
        <field name="ARRAY">counts</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b14">
        <field name="NAME">cx</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b15">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="math_arithmetic" id="b16">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="math_arithmetic" id="b17">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b18">
                        <field name="NUM">3</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b19">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b20">
                            <field name="VAR">col</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b21">
                            <field name="NUM">0.5</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b22">
                    <field name="VAR">width</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b23">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b24">
        <field name="NAME">cy</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b25">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="math_arithmetic" id="b26">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="math_arithmetic" id="b27">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b28">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b29">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b30">
                            <field name="VAR">row</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b31">
                            <field name="NUM">0.5</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b32">
                    <field name="VAR">height</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b33">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b34">
        <field name="NAME">x</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b35">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="var_declare" id="b36">
        <field name="NAME">y</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b37">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="var_declare" id="b38">
        <field name="NAME">rounds</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b39">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="controls_whileUntil" id="b40">
        <field name="MODE">WHILE</field>
        <value name="BOOL">
          <block type="logic_operation" id="b41">
            <field name="OP">AND</field>
            <value name="A">
              <block type="logic_compare" id="b42">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b43">
                    <field name="VAR">rounds</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b44">
                    <field name="VAR">limit</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="logic_compare" id="b45">
                <field name="OP">LTE</field>
                <value name="A">
                  <block type="math_arithmetic" id="b46">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b47">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b48">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b49">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b50">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b51">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b52">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b53">
                    <field name="NUM">4</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b54">
            <field name="NAME">next_x</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b55">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b56">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b57">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b58">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b59">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b60">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b61">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b62">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b63">
                    <field name="VAR">cx</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_set" id="b64">
            <field name="VAR">y</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b65">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b66">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b67">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b68">
                            <field name="NUM">2</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b69">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b70">
                        <field name="VAR">y</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b71">
                    <field name="VAR">cy</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_set" id="b72">
            <field name="VAR">x</field>
            <value name="VALUE">
              <block type="var_get" id="b73">
                <field name="VAR">next_x</field>
              </block>
            </value>
            <next>
          <block type="var_change" id="b74">
            <field name="VAR">rounds</field>
            <value name="DELTA">
              <shadow type="math_number" id="b75">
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
        </statement>
        <next>
      <block type="array_set_2d" id="b76">
        <field name="ARRAY">counts</field>
        <value name="ROW">
          <block type="var_get" id="b77">
            <field name="VAR">row</field>
          </block>
        </value>
        <value name="COLUMN">
          <block type="var_get" id="b78">
            <field name="VAR">col</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b79">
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
        </next>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="text_print" id="b80">
    <value name="TEXT">
      <block type="var_get" id="b81">
        <field name="VAR">counts</field>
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
