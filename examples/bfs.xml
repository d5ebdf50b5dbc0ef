<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">10</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">edges</field>
    <field name="TYPE">int</field>
    <comment>1 where an edge leads from the row's node to the column's.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b4">
        <value name="ROWS">
          <block type="var_get" id="b5">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b6">
            <field name="VAR">n</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b7">
        <field name="ROW">from</field>
        <field name="COLUMN">to</field>
        <value name="VALUE">
          <block type="logic_ternary" id="b8">
            <value name="IF">
              <block type="logic_operation" id="b9">
                <field name="OP">OR</field>
                <value name="A">
                  <block type="logic_compare" id="b10">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b11">
                        <field name="VAR">to</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b12">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b13">
                            <field name="VAR">from</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b14">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b15">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b16">
                        <field name="VAR">to</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b17">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b18">
                            <field name="NUM">2</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b19">
                            <field name="VAR">from</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="THEN">
              <shadow type="math_number" id="b20">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="ELSE">
              <shadow type="math_number" id="b21">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="require" id="b22">
    <value name="CONDITION">
      <block type="logic_compare" id="b23">
        <field name="OP">EQ</field>
        <value name="A">
          <block type="array_size" id="b24">
            <field name="QUERY">rows</field>
            <field name="ARRAY">edges</field>
          </block>
        </value>
        <value name="B">
          <block type="array_size" id="b25">
            <field name="QUERY">columns</field>
            <field name="ARRAY">edges</field>
          </block>
        </value>
      </block>
    </value>
    <value name="MESSAGE">
      <shadow type="text" id="b26">
        <field name="TEXT">edges must be square.</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b27">
    <field name="ROLE">array</field>
    <field name="NAME">distances</field>
    <field name="TYPE">int</field>
    <comment>Edges from node 0, or -1 if not reached yet.</comment>
    <value name="SHAPE">
      <block type="array_size" id="b28">
        <field name="QUERY">rows</field>
        <field name="ARRAY">edges</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b29">
        <field name="I">node</field>
        <value name="VALUE">
          <block type="logic_ternary" id="b30">
            <value name="IF">
              <block type="logic_compare" id="b31">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="var_get" id="b32">
                    <field name="VAR">node</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b33">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="THEN">
              <shadow type="math_number" id="b34">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ELSE">
              <shadow type="math_number" id="b35">
                <field name="NUM">-1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b36">
    <field name="ROLE">array</field>
    <field name="NAME">next</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b37">
        <field name="ARRAY">distances</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b38"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b39">
    <field name="ROLE">array</field>
    <field name="NAME">grew</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b40">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b41"></shadow>
    </value>
    <next>
  <block type="var_declare" id="b42">
    <field name="NAME">level</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b43">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="loop_do" id="b44">
    <comment>The host goes on until the device reports that nothing was added.</comment>
    <statement name="DO">
      <block type="array_set" id="b45">
        <field name="ARRAY">grew</field>
        <value name="INDEX">
          <shadow type="math_number" id="b46">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="VALUE">
          <shadow type="math_number" id="b47">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="parallel_for" id="b48">
        <field name="I">node</field>
        <comment>A node joins if an edge leads to it from the last level.</comment>
        <value name="SHAPE">
          <shadow type="array_whole" id="b49">
            <field name="ARRAY">distances</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b50">
            <field name="NAME">found</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get" id="b51">
                <field name="ARRAY">distances</field>
                <value name="INDEX">
                  <block type="var_get" id="b52">
                    <field name="VAR">node</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="loop_count" id="b53">
            <field name="NAME">from</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <shadow type="math_number" id="b54">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <block type="array_size" id="b55">
                <field name="QUERY">length</field>
                <field name="ARRAY">distances</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b56">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b57">
                <field name="NAME">on_frontier</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="logic_compare" id="b58">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="array_get" id="b59">
                        <field name="ARRAY">distances</field>
                        <value name="INDEX">
                          <block type="var_get" id="b60">
                            <field name="VAR">from</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b61">
                        <field name="VAR">level</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="controls_if" id="b62">
                <mutation elseif="0" else="0"></mutation>
                <value name="IF0">
                  <block type="logic_operation" id="b63">
                    <field name="OP">AND</field>
                    <value name="A">
                      <block type="logic_operation" id="b64">
                        <field name="OP">AND</field>
                        <value name="A">
                          <block type="logic_compare" id="b65">
                            <field name="OP">LT</field>
                            <value name="A">
                              <block type="var_get" id="b66">
                                <field name="VAR">found</field>
                              </block>
                            </value>
                            <value name="B">
                              <shadow type="math_number" id="b67">
                                <field name="NUM">0</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b68">
                            <field name="VAR">on_frontier</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="logic_compare" id="b69">
                        <field name="OP">NEQ</field>
                        <value name="A">
                          <block type="array_get_2d" id="b70">
                            <field name="ARRAY">edges</field>
                            <value name="ROW">
                              <block type="var_get" id="b71">
                                <field name="VAR">from</field>
                              </block>
                            </value>
                            <value name="COLUMN">
                              <block type="var_get" id="b72">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b73">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <statement name="DO0">
                  <block type="var_set" id="b74">
                    <field name="VAR">found</field>
                    <value name="VALUE">
                      <block type="math_arithmetic" id="b75">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b76">
                            <field name="VAR">level</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b77">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                    <next>
                  <block type="atomic_change" id="b78">
                    <field name="FUNCTION">atomic_add</field>
                    <field name="ARRAY">grew</field>
                    <value name="VALUE">
                      <shadow type="math_number" id="b79">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                    <value name="INDEX">
                      <shadow type="math_number" id="b80">
                        <field name="NUM">0</field>
                      </shadow>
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
          <block type="array_set" id="b81">
            <field name="ARRAY">next</field>
            <value name="INDEX">
              <block type="var_get" id="b82">
                <field name="VAR">node</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b83">
                <field name="VAR">found</field>
              </block>
            </value>
          </block>
            </next>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="array_swap" id="b84">
        <field name="A">distances</field>
        <field name="B">next</field>
        <next>
      <block type="var_change" id="b85">
        <field name="VAR">level</field>
        <value name="DELTA">
          <shadow type="math_number" id="b86">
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
    <value name="CONDITION">
      <block type="logic_compare" id="b87">
        <field name="OP">GT</field>
        <value name="A">
          <block type="array_get" id="b88">
            <field name="ARRAY">grew</field>
            <value name="INDEX">
              <shadow type="math_number" id="b89">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b90">
            <field name="NUM">0</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_print" id="b91">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b92">
        <field name="ARRAY">distances</field>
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
