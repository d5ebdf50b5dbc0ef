<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">width</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">80</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">height</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">50</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b5">
    <field name="NAME">rings</field>
    <field name="TYPE">auto</field>
    <comment>The ring has twice the square of this many triangles.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">72</field>
      </shadow>
    </value>
    <next>
  <block type="layout_parameter" id="b7">
    <field name="NAME">layout</field>
    <field name="VALUE">soa16</field>
    <comment>Of rays and hits, which neighbours use side by side.</comment>
    <next>
  <block type="layout_parameter" id="b8">
    <field name="NAME">scene_layout</field>
    <field name="VALUE">aos</field>
    <comment>Of nodes and triangles, which are read all over the place.</comment>
    <next>
  <block type="constant_declare" id="b9">
    <field name="NAME">FAR</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b10">
        <field name="NUM">100.0</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b11">
    <field name="NAME">LEAF_SIZE</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b12">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b13">
    <field name="NAME">SLACK</field>
    <field name="TYPE">auto</field>
    <comment>Triangles and boxes are this much larger, so that rounding leaves no cracks.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b14">
        <field name="NUM">0.0001</field>
      </shadow>
    </value>
    <next>
  <block type="require" id="b15">
    <value name="CONDITION">
      <block type="logic_compare" id="b16">
        <field name="OP">GTE</field>
        <value name="A">
          <block type="var_get" id="b17">
            <field name="VAR">rings</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b18">
            <field name="NUM">3</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="MESSAGE">
      <shadow type="text" id="b19">
        <field name="TEXT">rings must be at least 3.</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b20">
    <field name="ROLE">array</field>
    <field name="NAME">triangles</field>
    <field name="TYPE">Triangle</field>
    <field name="LAYOUT">scene_layout</field>
    <value name="SHAPE">
      <block type="math_arithmetic" id="b21">
        <field name="OP">MULTIPLY</field>
        <value name="A">
          <block type="math_arithmetic" id="b22">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b23">
                <field name="NUM">2</field>
              </shadow>
            </value>
            <value name="B">
              <block type="var_get" id="b24">
                <field name="VAR">rings</field>
              </block>
            </value>
          </block>
        </value>
        <value name="B">
          <block type="var_get" id="b25">
            <field name="VAR">rings</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b26"></shadow>
    </value>
    <next>
  <block type="loop_count" id="b27">
    <field name="NAME">ring</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b28">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="var_get" id="b29">
        <field name="VAR">rings</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b30">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="loop_count" id="b31">
        <field name="NAME">side</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b32">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="var_get" id="b33">
            <field name="VAR">rings</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b34">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b35">
            <field name="NAME">a</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="function_call" id="b36">
                <mutation items="3"></mutation>
                <field name="FUNCTION">surface</field>
                <value name="ARG0">
                  <block type="var_get" id="b37">
                    <field name="VAR">ring</field>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="var_get" id="b38">
                    <field name="VAR">side</field>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="var_get" id="b39">
                    <field name="VAR">rings</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b40">
            <field name="NAME">b</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="function_call" id="b41">
                <mutation items="3"></mutation>
                <field name="FUNCTION">surface</field>
                <value name="ARG0">
                  <block type="math_arithmetic" id="b42">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b43">
                        <field name="VAR">ring</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b44">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="var_get" id="b45">
                    <field name="VAR">side</field>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="var_get" id="b46">
                    <field name="VAR">rings</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b47">
            <field name="NAME">c</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="function_call" id="b48">
                <mutation items="3"></mutation>
                <field name="FUNCTION">surface</field>
                <value name="ARG0">
                  <block type="math_arithmetic" id="b49">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b50">
                        <field name="VAR">ring</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b51">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="math_arithmetic" id="b52">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b53">
                        <field name="VAR">side</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b54">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="var_get" id="b55">
                    <field name="VAR">rings</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b56">
            <field name="NAME">d</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="function_call" id="b57">
                <mutation items="3"></mutation>
                <field name="FUNCTION">surface</field>
                <value name="ARG0">
                  <block type="var_get" id="b58">
                    <field name="VAR">ring</field>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="math_arithmetic" id="b59">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b60">
                        <field name="VAR">side</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b61">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="var_get" id="b62">
                    <field name="VAR">rings</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set" id="b63">
            <field name="ARRAY">triangles</field>
            <value name="INDEX">
              <block type="math_arithmetic" id="b64">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b65">
                    <field name="NUM">2</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b66">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b67">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b68">
                            <field name="VAR">ring</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b69">
                            <field name="VAR">rings</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b70">
                        <field name="VAR">side</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="record_new" id="b71">
                <mutation items="3"></mutation>
                <field name="RECORD">Triangle</field>
                <value name="ARG0">
                  <block type="var_get" id="b72">
                    <field name="VAR">a</field>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="math_arithmetic" id="b73">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b74">
                        <field name="VAR">b</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b75">
                        <field name="VAR">a</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="math_arithmetic" id="b76">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b77">
                        <field name="VAR">c</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b78">
                        <field name="VAR">a</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set" id="b79">
            <field name="ARRAY">triangles</field>
            <value name="INDEX">
              <block type="math_arithmetic" id="b80">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b81">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b82">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b83">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b84">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <block type="var_get" id="b85">
                                <field name="VAR">ring</field>
                              </block>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b86">
                                <field name="VAR">rings</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b87">
                            <field name="VAR">side</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b88">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="record_new" id="b89">
                <mutation items="3"></mutation>
                <field name="RECORD">Triangle</field>
                <value name="ARG0">
                  <block type="var_get" id="b90">
                    <field name="VAR">a</field>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="math_arithmetic" id="b91">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b92">
                        <field name="VAR">c</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b93">
                        <field name="VAR">a</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="math_arithmetic" id="b94">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b95">
                        <field name="VAR">d</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b96">
                        <field name="VAR">a</field>
                      </block>
                    </value>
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
            </next>
          </block>
            </next>
          </block>
        </statement>
      </block>
    </statement>
    <next>
  <block type="array_declare" id="b97">
    <field name="ROLE">array</field>
    <field name="NAME">nodes</field>
    <field name="TYPE">Node</field>
    <field name="LAYOUT">scene_layout</field>
    <comment>The host builds the tree of boxes, a BVH. Node 0 starts with every triangle.</comment>
    <value name="SHAPE">
      <block type="math_arithmetic" id="b98">
        <field name="OP">MULTIPLY</field>
        <value name="A">
          <shadow type="math_number" id="b99">
            <field name="NUM">2</field>
          </shadow>
        </value>
        <value name="B">
          <block type="array_size" id="b100">
            <field name="QUERY">length</field>
            <field name="ARRAY">triangles</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b101"></shadow>
    </value>
    <next>
  <block type="assign" id="b102">
    <field name="OP">NONE</field>
    <value name="TARGET">
      <block type="record_get" id="b103">
        <field name="FIELD">count</field>
        <value name="RECORD">
          <block type="array_get" id="b104">
            <field name="ARRAY">nodes</field>
            <value name="INDEX">
              <shadow type="math_number" id="b105">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <value name="VALUE">
      <block type="array_size" id="b106">
        <field name="QUERY">length</field>
        <field name="ARRAY">triangles</field>
      </block>
    </value>
    <next>
  <block type="var_declare" id="b107">
    <field name="NAME">node_count</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b108">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <next>
  <block type="loop_count" id="b109">
    <field name="NAME">k</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b110">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="var_get" id="b111">
        <field name="VAR">node_count</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b112">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b113">
        <field name="NAME">first</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="record_get" id="b114">
            <field name="FIELD">first</field>
            <value name="RECORD">
              <block type="array_get" id="b115">
                <field name="ARRAY">nodes</field>
                <value name="INDEX">
                  <block type="var_get" id="b116">
                    <field name="VAR">k</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b117">
        <field name="NAME">end</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b118">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b119">
                <field name="VAR">first</field>
              </block>
            </value>
            <value name="B">
              <block type="record_get" id="b120">
                <field name="FIELD">count</field>
                <value name="RECORD">
                  <block type="array_get" id="b121">
                    <field name="ARRAY">nodes</field>
                    <value name="INDEX">
                      <block type="var_get" id="b122">
                        <field name="VAR">k</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b123">
        <field name="NAME">low</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_make" id="b124">
            <mutation items="1"></mutation>
            <field name="TYPE">float3</field>
            <value name="PART0">
              <block type="var_get" id="b125">
                <field name="VAR">FAR</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b126">
        <field name="NAME">high</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_make" id="b127">
            <mutation items="1"></mutation>
            <field name="TYPE">float3</field>
            <value name="PART0">
              <block type="math_negate" id="b128">
                <value name="VALUE">
                  <block type="var_get" id="b129">
                    <field name="VAR">FAR</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="loop_count" id="b130">
        <field name="NAME">i</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <block type="var_get" id="b131">
            <field name="VAR">first</field>
          </block>
        </value>
        <value name="TO">
          <block type="var_get" id="b132">
            <field name="VAR">end</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b133">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b134">
            <field name="NAME">triangle</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get" id="b135">
                <field name="ARRAY">triangles</field>
                <value name="INDEX">
                  <block type="var_get" id="b136">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_set" id="b137">
            <field name="VAR">low</field>
            <value name="VALUE">
              <block type="math_function_2" id="b138">
                <field name="FUNCTION">min</field>
                <value name="X">
                  <block type="var_get" id="b139">
                    <field name="VAR">low</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="math_arithmetic" id="b140">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b141">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="record_get" id="b142">
                            <field name="FIELD">corner</field>
                            <value name="RECORD">
                              <block type="var_get" id="b143">
                                <field name="VAR">triangle</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_function_2" id="b144">
                            <field name="FUNCTION">min</field>
                            <value name="X">
                              <block type="math_function_2" id="b145">
                                <field name="FUNCTION">min</field>
                                <value name="X">
                                  <block type="record_get" id="b146">
                                    <field name="FIELD">edge1</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b147">
                                        <field name="VAR">triangle</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="Y">
                                  <block type="record_get" id="b148">
                                    <field name="FIELD">edge2</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b149">
                                        <field name="VAR">triangle</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="Y">
                              <shadow type="math_number" id="b150">
                                <field name="NUM">0</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b151">
                        <field name="VAR">SLACK</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_set" id="b152">
            <field name="VAR">high</field>
            <value name="VALUE">
              <block type="math_function_2" id="b153">
                <field name="FUNCTION">max</field>
                <value name="X">
                  <block type="var_get" id="b154">
                    <field name="VAR">high</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="math_arithmetic" id="b155">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b156">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="record_get" id="b157">
                            <field name="FIELD">corner</field>
                            <value name="RECORD">
                              <block type="var_get" id="b158">
                                <field name="VAR">triangle</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_function_2" id="b159">
                            <field name="FUNCTION">max</field>
                            <value name="X">
                              <block type="math_function_2" id="b160">
                                <field name="FUNCTION">max</field>
                                <value name="X">
                                  <block type="record_get" id="b161">
                                    <field name="FIELD">edge1</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b162">
                                        <field name="VAR">triangle</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="Y">
                                  <block type="record_get" id="b163">
                                    <field name="FIELD">edge2</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b164">
                                        <field name="VAR">triangle</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="Y">
                              <shadow type="math_number" id="b165">
                                <field name="NUM">0</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b166">
                        <field name="VAR">SLACK</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
            </next>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="var_declare" id="b167">
        <field name="NAME">node</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="record_new" id="b168">
            <mutation items="8"></mutation>
            <field name="RECORD">Node</field>
            <value name="ARG0">
              <block type="vector_lanes" id="b169">
                <field name="LANES">x</field>
                <value name="VECTOR">
                  <block type="var_get" id="b170">
                    <field name="VAR">low</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG1">
              <block type="vector_lanes" id="b171">
                <field name="LANES">y</field>
                <value name="VECTOR">
                  <block type="var_get" id="b172">
                    <field name="VAR">low</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG2">
              <block type="vector_lanes" id="b173">
                <field name="LANES">z</field>
                <value name="VECTOR">
                  <block type="var_get" id="b174">
                    <field name="VAR">low</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG3">
              <block type="var_get" id="b175">
                <field name="VAR">first</field>
              </block>
            </value>
            <value name="ARG4">
              <block type="vector_lanes" id="b176">
                <field name="LANES">x</field>
                <value name="VECTOR">
                  <block type="var_get" id="b177">
                    <field name="VAR">high</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG5">
              <block type="vector_lanes" id="b178">
                <field name="LANES">y</field>
                <value name="VECTOR">
                  <block type="var_get" id="b179">
                    <field name="VAR">high</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG6">
              <block type="vector_lanes" id="b180">
                <field name="LANES">z</field>
                <value name="VECTOR">
                  <block type="var_get" id="b181">
                    <field name="VAR">high</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG7">
              <block type="math_arithmetic" id="b182">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="var_get" id="b183">
                    <field name="VAR">end</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b184">
                    <field name="VAR">first</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b185">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b186">
            <field name="OP">GT</field>
            <value name="A">
              <block type="record_get" id="b187">
                <field name="FIELD">count</field>
                <value name="RECORD">
                  <block type="var_get" id="b188">
                    <field name="VAR">node</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b189">
                <field name="VAR">LEAF_SIZE</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="var_declare" id="b190">
            <field name="NAME">sides</field>
            <field name="TYPE">auto</field>
            <comment>The triangles before the middle of the longest side move to the front.</comment>
            <value name="VALUE">
              <block type="math_arithmetic" id="b191">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="var_get" id="b192">
                    <field name="VAR">high</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b193">
                    <field name="VAR">low</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b194">
            <field name="NAME">longest</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_function_2" id="b195">
                <field name="FUNCTION">max</field>
                <value name="X">
                  <block type="math_function_2" id="b196">
                    <field name="FUNCTION">max</field>
                    <value name="X">
                      <block type="vector_lanes" id="b197">
                        <field name="LANES">x</field>
                        <value name="VECTOR">
                          <block type="var_get" id="b198">
                            <field name="VAR">sides</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="Y">
                      <block type="vector_lanes" id="b199">
                        <field name="LANES">y</field>
                        <value name="VECTOR">
                          <block type="var_get" id="b200">
                            <field name="VAR">sides</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <block type="vector_lanes" id="b201">
                    <field name="LANES">z</field>
                    <value name="VECTOR">
                      <block type="var_get" id="b202">
                        <field name="VAR">sides</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b203">
            <field name="NAME">axis</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="logic_ternary" id="b204">
                <value name="IF">
                  <block type="logic_compare" id="b205">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="vector_lanes" id="b206">
                        <field name="LANES">x</field>
                        <value name="VECTOR">
                          <block type="var_get" id="b207">
                            <field name="VAR">sides</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b208">
                        <field name="VAR">longest</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="THEN">
                  <block type="vector_make" id="b209">
                    <mutation items="3"></mutation>
                    <field name="TYPE">float3</field>
                    <value name="PART0">
                      <shadow type="math_number" id="b210">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                    <value name="PART1">
                      <shadow type="math_number" id="b211">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                    <value name="PART2">
                      <shadow type="math_number" id="b212">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="ELSE">
                  <block type="logic_ternary" id="b213">
                    <value name="IF">
                      <block type="logic_compare" id="b214">
                        <field name="OP">EQ</field>
                        <value name="A">
                          <block type="vector_lanes" id="b215">
                            <field name="LANES">y</field>
                            <value name="VECTOR">
                              <block type="var_get" id="b216">
                                <field name="VAR">sides</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b217">
                            <field name="VAR">longest</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="THEN">
                      <block type="vector_make" id="b218">
                        <mutation items="3"></mutation>
                        <field name="TYPE">float3</field>
                        <value name="PART0">
                          <shadow type="math_number" id="b219">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                        <value name="PART1">
                          <shadow type="math_number" id="b220">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                        <value name="PART2">
                          <shadow type="math_number" id="b221">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                    <value name="ELSE">
                      <block type="vector_make" id="b222">
                        <mutation items="3"></mutation>
                        <field name="TYPE">float3</field>
                        <value name="PART0">
                          <shadow type="math_number" id="b223">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                        <value name="PART1">
                          <shadow type="math_number" id="b224">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                        <value name="PART2">
                          <shadow type="math_number" id="b225">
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
          <block type="var_declare" id="b226">
            <field name="NAME">split</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="var_get" id="b227">
                <field name="VAR">first</field>
              </block>
            </value>
            <next>
          <block type="loop_count" id="b228">
            <field name="NAME">i</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <block type="var_get" id="b229">
                <field name="VAR">first</field>
              </block>
            </value>
            <value name="TO">
              <block type="var_get" id="b230">
                <field name="VAR">end</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b231">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b232">
                <field name="NAME">triangle</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="array_get" id="b233">
                    <field name="ARRAY">triangles</field>
                    <value name="INDEX">
                      <block type="var_get" id="b234">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="controls_if" id="b235">
                <mutation elseif="0" else="0"></mutation>
                <value name="IF0">
                  <block type="logic_compare" id="b236">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="vector_function_2" id="b237">
                        <field name="FUNCTION">dot</field>
                        <value name="X">
                          <block type="math_arithmetic" id="b238">
                            <field name="OP">MINUS</field>
                            <value name="A">
                              <block type="function_call" id="b239">
                                <mutation items="1"></mutation>
                                <field name="FUNCTION">centre</field>
                                <value name="ARG0">
                                  <block type="var_get" id="b240">
                                    <field name="VAR">triangle</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="B">
                              <block type="math_arithmetic" id="b241">
                                <field name="OP">DIVIDE</field>
                                <value name="A">
                                  <block type="math_arithmetic" id="b242">
                                    <field name="OP">ADD</field>
                                    <value name="A">
                                      <block type="var_get" id="b243">
                                        <field name="VAR">low</field>
                                      </block>
                                    </value>
                                    <value name="B">
                                      <block type="var_get" id="b244">
                                        <field name="VAR">high</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="B">
                                  <shadow type="math_number" id="b245">
                                    <field name="NUM">2</field>
                                  </shadow>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="Y">
                          <block type="var_get" id="b246">
                            <field name="VAR">axis</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b247">
                        <field name="NUM">0</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <statement name="DO0">
                  <block type="array_set" id="b248">
                    <field name="ARRAY">triangles</field>
                    <value name="INDEX">
                      <block type="var_get" id="b249">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                    <value name="VALUE">
                      <block type="array_get" id="b250">
                        <field name="ARRAY">triangles</field>
                        <value name="INDEX">
                          <block type="var_get" id="b251">
                            <field name="VAR">split</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <next>
                  <block type="array_set" id="b252">
                    <field name="ARRAY">triangles</field>
                    <value name="INDEX">
                      <block type="var_get" id="b253">
                        <field name="VAR">split</field>
                      </block>
                    </value>
                    <value name="VALUE">
                      <block type="var_get" id="b254">
                        <field name="VAR">triangle</field>
                      </block>
                    </value>
                    <next>
                  <block type="var_change" id="b255">
                    <field name="VAR">split</field>
                    <value name="DELTA">
                      <shadow type="math_number" id="b256">
                        <field name="NUM">1</field>
                      </shadow>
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
            </statement>
            <next>
          <block type="controls_if" id="b257">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b258">
                <field name="OP">OR</field>
                <value name="A">
                  <block type="logic_compare" id="b259">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b260">
                        <field name="VAR">split</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b261">
                        <field name="VAR">first</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b262">
                    <field name="OP">EQ</field>
                    <value name="A">
                      <block type="var_get" id="b263">
                        <field name="VAR">split</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b264">
                        <field name="VAR">end</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="var_set" id="b265">
                <field name="VAR">split</field>
                <value name="VALUE">
                  <block type="math_quotient" id="b266">
                    <value name="DIVIDEND">
                      <block type="math_arithmetic" id="b267">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b268">
                            <field name="VAR">first</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b269">
                            <field name="VAR">end</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <shadow type="math_number" id="b270">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="array_set" id="b271">
            <field name="ARRAY">nodes</field>
            <value name="INDEX">
              <block type="var_get" id="b272">
                <field name="VAR">node_count</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="record_new" id="b273">
                <mutation items="8"></mutation>
                <field name="RECORD">Node</field>
                <value name="ARG0">
                  <shadow type="math_number" id="b274">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG1">
                  <shadow type="math_number" id="b275">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG2">
                  <shadow type="math_number" id="b276">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG3">
                  <block type="var_get" id="b277">
                    <field name="VAR">first</field>
                  </block>
                </value>
                <value name="ARG4">
                  <shadow type="math_number" id="b278">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG5">
                  <shadow type="math_number" id="b279">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG6">
                  <shadow type="math_number" id="b280">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG7">
                  <block type="math_arithmetic" id="b281">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b282">
                        <field name="VAR">split</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b283">
                        <field name="VAR">first</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set" id="b284">
            <field name="ARRAY">nodes</field>
            <value name="INDEX">
              <block type="math_arithmetic" id="b285">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b286">
                    <field name="VAR">node_count</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b287">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="record_new" id="b288">
                <mutation items="8"></mutation>
                <field name="RECORD">Node</field>
                <value name="ARG0">
                  <shadow type="math_number" id="b289">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG1">
                  <shadow type="math_number" id="b290">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG2">
                  <shadow type="math_number" id="b291">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG3">
                  <block type="var_get" id="b292">
                    <field name="VAR">split</field>
                  </block>
                </value>
                <value name="ARG4">
                  <shadow type="math_number" id="b293">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG5">
                  <shadow type="math_number" id="b294">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG6">
                  <shadow type="math_number" id="b295">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="ARG7">
                  <block type="math_arithmetic" id="b296">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b297">
                        <field name="VAR">end</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b298">
                        <field name="VAR">split</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b299">
            <field name="OP">NONE</field>
            <value name="TARGET">
              <block type="record_get" id="b300">
                <field name="FIELD">first</field>
                <value name="RECORD">
                  <block type="var_get" id="b301">
                    <field name="VAR">node</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b302">
                <field name="VAR">node_count</field>
              </block>
            </value>
            <next>
          <block type="assign" id="b303">
            <field name="OP">NONE</field>
            <value name="TARGET">
              <block type="record_get" id="b304">
                <field name="FIELD">count</field>
                <value name="RECORD">
                  <block type="var_get" id="b305">
                    <field name="VAR">node</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b306">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="var_change" id="b307">
            <field name="VAR">node_count</field>
            <value name="DELTA">
              <shadow type="math_number" id="b308">
                <field name="NUM">2</field>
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
            </next>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="array_set" id="b309">
        <field name="ARRAY">nodes</field>
        <value name="INDEX">
          <block type="var_get" id="b310">
            <field name="VAR">k</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b311">
            <field name="VAR">node</field>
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
        </next>
      </block>
    </statement>
    <next>
  <block type="array_declare" id="b312">
    <field name="ROLE">array</field>
    <field name="NAME">image</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b313">
        <value name="ROWS">
          <block type="var_get" id="b314">
            <field name="VAR">height</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b315">
            <field name="VAR">width</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b316"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b317">
    <field name="ROLE">array</field>
    <field name="NAME">rays</field>
    <field name="TYPE">Ray</field>
    <field name="LAYOUT">layout</field>
    <value name="SHAPE">
      <block type="array_size" id="b318">
        <field name="QUERY">length</field>
        <field name="ARRAY">image</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b319"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b320">
    <field name="ROLE">array</field>
    <field name="NAME">hits</field>
    <field name="TYPE">Hit</field>
    <field name="LAYOUT">layout</field>
    <value name="SHAPE">
      <block type="shape_of" id="b321">
        <field name="ARRAY">rays</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b322"></shadow>
    </value>
    <next>
  <block type="parallel_for_2d" id="b323">
    <field name="ROW">row</field>
    <field name="COLUMN">col</field>
    <comment>A ray from the eye through each pixel.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b324">
        <field name="ARRAY">image</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b325">
        <field name="NAME">along</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_function_1" id="b326">
            <field name="FUNCTION">normalize</field>
            <value name="X">
              <block type="vector_make" id="b327">
                <mutation items="3"></mutation>
                <field name="TYPE">float3</field>
                <value name="PART0">
                  <block type="math_arithmetic" id="b328">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b329">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b330">
                            <field name="VAR">col</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b331">
                            <field name="NUM">0.5</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b332">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b333">
                            <field name="NUM">0.5</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b334">
                            <field name="VAR">width</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="PART1">
                  <block type="math_arithmetic" id="b335">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b336">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b337">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <shadow type="math_number" id="b338">
                                <field name="NUM">0.5</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b339">
                                <field name="VAR">height</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b340">
                            <field name="VAR">row</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b341">
                        <field name="NUM">0.5</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="PART2">
                  <block type="math_arithmetic" id="b342">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b343">
                        <field name="NUM">-1.6</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b344">
                        <field name="VAR">height</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="array_set" id="b345">
        <field name="ARRAY">rays</field>
        <value name="INDEX">
          <block type="math_arithmetic" id="b346">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="math_arithmetic" id="b347">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b348">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b349">
                    <field name="VAR">width</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b350">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="record_new" id="b351">
            <mutation items="8"></mutation>
            <field name="RECORD">Ray</field>
            <value name="ARG0">
              <shadow type="math_number" id="b352">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG1">
              <shadow type="math_number" id="b353">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG2">
              <shadow type="math_number" id="b354">
                <field name="NUM">4</field>
              </shadow>
            </value>
            <value name="ARG3">
              <shadow type="math_number" id="b355">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG4">
              <block type="vector_lanes" id="b356">
                <field name="LANES">x</field>
                <value name="VECTOR">
                  <block type="var_get" id="b357">
                    <field name="VAR">along</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG5">
              <block type="vector_lanes" id="b358">
                <field name="LANES">y</field>
                <value name="VECTOR">
                  <block type="var_get" id="b359">
                    <field name="VAR">along</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG6">
              <block type="vector_lanes" id="b360">
                <field name="LANES">z</field>
                <value name="VECTOR">
                  <block type="var_get" id="b361">
                    <field name="VAR">along</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="ARG7">
              <block type="var_get" id="b362">
                <field name="VAR">FAR</field>
              </block>
            </value>
          </block>
        </value>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_declare" id="b363">
    <field name="ROLE">array</field>
    <field name="NAME">next_ray</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b364">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b365"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b366">
    <mutation items="5"></mutation>
    <field name="KERNEL">cast_rays</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="math_function_2" id="b367">
        <field name="FUNCTION">min</field>
        <value name="X">
          <block type="math_quotient" id="b368">
            <value name="DIVIDEND">
              <block type="math_arithmetic" id="b369">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="array_size" id="b370">
                    <field name="QUERY">length</field>
                    <field name="ARRAY">rays</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b371">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b372">
                <field name="NUM">4</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="Y">
          <shadow type="math_number" id="b373">
            <field name="NUM">262144</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="math_number" id="b374">
        <field name="NUM">64</field>
      </shadow>
    </value>
    <value name="ARG0">
      <shadow type="array_whole" id="b375">
        <field name="ARRAY">rays</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="array_whole" id="b376">
        <field name="ARRAY">nodes</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="array_whole" id="b377">
        <field name="ARRAY">triangles</field>
      </shadow>
    </value>
    <value name="ARG3">
      <shadow type="array_whole" id="b378">
        <field name="ARRAY">next_ray</field>
      </shadow>
    </value>
    <value name="ARG4">
      <shadow type="array_whole" id="b379">
        <field name="ARRAY">hits</field>
      </shadow>
    </value>
    <next>
  <block type="parallel_for_2d" id="b380">
    <field name="ROW">row</field>
    <field name="COLUMN">col</field>
    <comment>A surface is brighter the more it faces the light.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b381">
        <field name="ARRAY">image</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b382">
        <field name="NAME">hit</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_get" id="b383">
            <field name="ARRAY">hits</field>
            <value name="INDEX">
              <block type="math_arithmetic" id="b384">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b385">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="var_get" id="b386">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b387">
                        <field name="VAR">width</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b388">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b389">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b390">
            <field name="OP">LT</field>
            <value name="A">
              <block type="record_get" id="b391">
                <field name="FIELD">distance</field>
                <value name="RECORD">
                  <block type="var_get" id="b392">
                    <field name="VAR">hit</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b393">
                <field name="VAR">FAR</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set_2d" id="b394">
            <field name="ARRAY">image</field>
            <value name="ROW">
              <block type="var_get" id="b395">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b396">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b397">
                <field name="OP">ADD</field>
                <value name="A">
                  <shadow type="math_number" id="b398">
                    <field name="NUM">0.15</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b399">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b400">
                        <field name="NUM">0.85</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_function_2" id="b401">
                        <field name="FUNCTION">max</field>
                        <value name="X">
                          <block type="vector_function_2" id="b402">
                            <field name="FUNCTION">dot</field>
                            <value name="X">
                              <block type="vector_make" id="b403">
                                <mutation items="3"></mutation>
                                <field name="TYPE">float3</field>
                                <value name="PART0">
                                  <block type="record_get" id="b404">
                                    <field name="FIELD">normal_x</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b405">
                                        <field name="VAR">hit</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="PART1">
                                  <block type="record_get" id="b406">
                                    <field name="FIELD">normal_y</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b407">
                                        <field name="VAR">hit</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="PART2">
                                  <block type="record_get" id="b408">
                                    <field name="FIELD">normal_z</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b409">
                                        <field name="VAR">hit</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="Y">
                              <block type="vector_make" id="b410">
                                <mutation items="3"></mutation>
                                <field name="TYPE">float3</field>
                                <value name="PART0">
                                  <shadow type="math_number" id="b411">
                                    <field name="NUM">-0.48</field>
                                  </shadow>
                                </value>
                                <value name="PART1">
                                  <shadow type="math_number" id="b412">
                                    <field name="NUM">0.6</field>
                                  </shadow>
                                </value>
                                <value name="PART2">
                                  <shadow type="math_number" id="b413">
                                    <field name="NUM">0.64</field>
                                  </shadow>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="Y">
                          <shadow type="math_number" id="b414">
                            <field name="NUM">0</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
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
  <block type="array_show" id="b415">
    <field name="ARRAY">image</field>
    <next>
  <block type="var_declare" id="b416">
    <field name="NAME">tried</field>
    <field name="TYPE">auto</field>
    <comment>The host tries some rays against every triangle.</comment>
    <value name="VALUE">
      <block type="math_function_2" id="b417">
        <field name="FUNCTION">min</field>
        <value name="X">
          <block type="array_size" id="b418">
            <field name="QUERY">length</field>
            <field name="ARRAY">rays</field>
          </block>
        </value>
        <value name="Y">
          <shadow type="math_number" id="b419">
            <field name="NUM">101</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="var_declare" id="b420">
    <field name="NAME">agreeing</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b421">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="loop_count" id="b422">
    <field name="NAME">k</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b423">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="var_get" id="b424">
        <field name="VAR">tried</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b425">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b426">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_convert" id="b427">
            <field name="TYPE">int</field>
            <value name="VALUE">
              <block type="math_quotient" id="b428">
                <value name="DIVIDEND">
                  <block type="math_arithmetic" id="b429">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="math_convert" id="b430">
                        <field name="TYPE">long</field>
                        <value name="VALUE">
                          <block type="var_get" id="b431">
                            <field name="VAR">k</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_size" id="b432">
                        <field name="QUERY">length</field>
                        <field name="ARRAY">rays</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="DIVISOR">
                  <block type="var_get" id="b433">
                    <field name="VAR">tried</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b434">
        <field name="NAME">hit</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="record_new" id="b435">
            <mutation items="4"></mutation>
            <field name="RECORD">Hit</field>
            <value name="ARG0">
              <shadow type="math_number" id="b436">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG1">
              <shadow type="math_number" id="b437">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG2">
              <shadow type="math_number" id="b438">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG3">
              <block type="var_get" id="b439">
                <field name="VAR">FAR</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="loop_count" id="b440">
        <field name="NAME">j</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b441">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="array_size" id="b442">
            <field name="QUERY">length</field>
            <field name="ARRAY">triangles</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b443">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_set" id="b444">
            <field name="VAR">hit</field>
            <value name="VALUE">
              <block type="function_call" id="b445">
                <mutation items="3"></mutation>
                <field name="FUNCTION">nearer_hit</field>
                <value name="ARG0">
                  <block type="var_get" id="b446">
                    <field name="VAR">hit</field>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="array_get" id="b447">
                    <field name="ARRAY">rays</field>
                    <value name="INDEX">
                      <block type="var_get" id="b448">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="array_get" id="b449">
                    <field name="ARRAY">triangles</field>
                    <value name="INDEX">
                      <block type="var_get" id="b450">
                        <field name="VAR">j</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="controls_if" id="b451">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b452">
            <field name="OP">LT</field>
            <value name="A">
              <block type="math_function" id="b453">
                <field name="FUNCTION">abs</field>
                <value name="X">
                  <block type="math_arithmetic" id="b454">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b455">
                        <field name="FIELD">distance</field>
                        <value name="RECORD">
                          <block type="var_get" id="b456">
                            <field name="VAR">hit</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b457">
                        <field name="FIELD">distance</field>
                        <value name="RECORD">
                          <block type="array_get" id="b458">
                            <field name="ARRAY">hits</field>
                            <value name="INDEX">
                              <block type="var_get" id="b459">
                                <field name="VAR">i</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b460">
                <field name="NUM">0.001</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="var_change" id="b461">
            <field name="VAR">agreeing</field>
            <value name="DELTA">
              <shadow type="math_number" id="b462">
                <field name="NUM">1</field>
              </shadow>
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
    </statement>
    <next>
  <block type="print_format" id="b463">
    <mutation items="4"></mutation>
    <field name="FORMAT">%d triangles in %d nodes. %d of %d rays agree with brute force.</field>
    <value name="VALUE0">
      <block type="array_size" id="b464">
        <field name="QUERY">length</field>
        <field name="ARRAY">triangles</field>
      </block>
    </value>
    <value name="VALUE1">
      <block type="var_get" id="b465">
        <field name="VAR">node_count</field>
      </block>
    </value>
    <value name="VALUE2">
      <block type="var_get" id="b466">
        <field name="VAR">agreeing</field>
      </block>
    </value>
    <value name="VALUE3">
      <block type="var_get" id="b467">
        <field name="VAR">tried</field>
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
    </next>
  </block>
    </next>
  </block>
    </next>
  </block>
    </next>
  </block>
  <block type="record_define" id="b468" x="0" y="5570">
    <field name="NAME">Ray</field>
    <statement name="FIELDS">
      <block type="record_field" id="b469">
        <field name="NAME">from_x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b470">
        <field name="NAME">from_y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b471">
        <field name="NAME">from_z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b472">
        <field name="NAME">nearest</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b473">
        <field name="NAME">along_x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b474">
        <field name="NAME">along_y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b475">
        <field name="NAME">along_z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b476">
        <field name="NAME">farthest</field>
        <field name="TYPE">float</field>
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
  <block type="record_define" id="b477" x="0" y="6110">
    <field name="NAME">Hit</field>
    <statement name="FIELDS">
      <block type="record_field" id="b478">
        <field name="NAME">normal_x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b479">
        <field name="NAME">normal_y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b480">
        <field name="NAME">normal_z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b481">
        <field name="NAME">distance</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="record_define" id="b482" x="0" y="6450">
    <field name="NAME">Triangle</field>
    <statement name="FIELDS">
      <block type="record_field" id="b483">
        <field name="NAME">corner</field>
        <field name="TYPE">float3</field>
        <next>
      <block type="record_field" id="b484">
        <field name="NAME">edge1</field>
        <field name="TYPE">float3</field>
        <next>
      <block type="record_field" id="b485">
        <field name="NAME">edge2</field>
        <field name="TYPE">float3</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="record_define" id="b486" x="0" y="6740">
    <field name="NAME">Node</field>
    <comment>A box around `count` triangles from `first` on. If count is 0, around the nodes first and first + 1.</comment>
    <statement name="FIELDS">
      <block type="record_field" id="b487">
        <field name="NAME">low_x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b488">
        <field name="NAME">low_y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b489">
        <field name="NAME">low_z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b490">
        <field name="NAME">first</field>
        <field name="TYPE">int</field>
        <next>
      <block type="record_field" id="b491">
        <field name="NAME">high_x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b492">
        <field name="NAME">high_y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b493">
        <field name="NAME">high_z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b494">
        <field name="NAME">count</field>
        <field name="TYPE">int</field>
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
  <block type="function_define" id="b495" x="0" y="7280">
    <field name="NAME">surface</field>
    <field name="TYPE">float3</field>
    <comment>A point of a twisted ring, which leans back.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b496">
        <field name="NAME">ring</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_value_parameter" id="b497">
        <field name="NAME">side</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_value_parameter" id="b498">
        <field name="NAME">rings</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b499">
        <field name="NAME">around</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b500">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <block type="math_arithmetic" id="b501">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b502">
                    <field name="NUM">6.2831853</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_convert" id="b503">
                    <field name="TYPE">float</field>
                    <value name="VALUE">
                      <block type="math_modulo" id="b504">
                        <value name="DIVIDEND">
                          <block type="var_get" id="b505">
                            <field name="VAR">ring</field>
                          </block>
                        </value>
                        <value name="DIVISOR">
                          <block type="var_get" id="b506">
                            <field name="VAR">rings</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b507">
                <field name="VAR">rings</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b508">
        <field name="NAME">across</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b509">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <block type="math_arithmetic" id="b510">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b511">
                    <field name="NUM">6.2831853</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_convert" id="b512">
                    <field name="TYPE">float</field>
                    <value name="VALUE">
                      <block type="math_modulo" id="b513">
                        <value name="DIVIDEND">
                          <block type="var_get" id="b514">
                            <field name="VAR">side</field>
                          </block>
                        </value>
                        <value name="DIVISOR">
                          <block type="var_get" id="b515">
                            <field name="VAR">rings</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b516">
                <field name="VAR">rings</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b517">
        <field name="NAME">thickness</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b518">
            <field name="OP">ADD</field>
            <value name="A">
              <shadow type="math_number" id="b519">
                <field name="NUM">0.36</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b520">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b521">
                    <field name="NUM">0.06</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_function" id="b522">
                    <field name="FUNCTION">sin</field>
                    <value name="X">
                      <block type="math_arithmetic" id="b523">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b524">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <shadow type="math_number" id="b525">
                                <field name="NUM">6</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b526">
                                <field name="VAR">around</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_arithmetic" id="b527">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <shadow type="math_number" id="b528">
                                <field name="NUM">3</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b529">
                                <field name="VAR">across</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b530">
        <field name="NAME">radius</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b531">
            <field name="OP">ADD</field>
            <value name="A">
              <shadow type="math_number" id="b532">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b533">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b534">
                    <field name="VAR">thickness</field>
                  </block>
                </value>
                <value name="B">
                  <block type="math_function" id="b535">
                    <field name="FUNCTION">cos</field>
                    <value name="X">
                      <block type="var_get" id="b536">
                        <field name="VAR">across</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b537">
        <field name="NAME">y</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b538">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="var_get" id="b539">
                <field name="VAR">radius</field>
              </block>
            </value>
            <value name="B">
              <block type="math_function" id="b540">
                <field name="FUNCTION">sin</field>
                <value name="X">
                  <block type="var_get" id="b541">
                    <field name="VAR">around</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b542">
        <field name="NAME">z</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b543">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="var_get" id="b544">
                <field name="VAR">thickness</field>
              </block>
            </value>
            <value name="B">
              <block type="math_function" id="b545">
                <field name="FUNCTION">sin</field>
                <value name="X">
                  <block type="var_get" id="b546">
                    <field name="VAR">across</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="function_return" id="b547">
        <value name="VALUE">
          <block type="vector_make" id="b548">
            <mutation items="3"></mutation>
            <field name="TYPE">float3</field>
            <value name="PART0">
              <block type="math_arithmetic" id="b549">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b550">
                    <field name="VAR">radius</field>
                  </block>
                </value>
                <value name="B">
                  <block type="math_function" id="b551">
                    <field name="FUNCTION">cos</field>
                    <value name="X">
                      <block type="var_get" id="b552">
                        <field name="VAR">around</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART1">
              <block type="math_arithmetic" id="b553">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b554">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b555">
                        <field name="NUM">0.6</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b556">
                        <field name="VAR">y</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b557">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b558">
                        <field name="NUM">0.8</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b559">
                        <field name="VAR">z</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART2">
              <block type="math_arithmetic" id="b560">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="math_arithmetic" id="b561">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b562">
                        <field name="NUM">0.6</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b563">
                        <field name="VAR">z</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b564">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b565">
                        <field name="NUM">0.8</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b566">
                        <field name="VAR">y</field>
                      </block>
                    </value>
                  </block>
                </value>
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
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b567" x="0" y="8140">
    <field name="NAME">centre</field>
    <field name="TYPE">float3</field>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b568">
        <field name="NAME">triangle</field>
        <field name="TYPE">Triangle</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="function_return" id="b569">
        <value name="VALUE">
          <block type="math_arithmetic" id="b570">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="record_get" id="b571">
                <field name="FIELD">corner</field>
                <value name="RECORD">
                  <block type="var_get" id="b572">
                    <field name="VAR">triangle</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b573">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="math_arithmetic" id="b574">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="record_get" id="b575">
                        <field name="FIELD">edge1</field>
                        <value name="RECORD">
                          <block type="var_get" id="b576">
                            <field name="VAR">triangle</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b577">
                        <field name="FIELD">edge2</field>
                        <value name="RECORD">
                          <block type="var_get" id="b578">
                            <field name="VAR">triangle</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b579">
                    <field name="NUM">3</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b580" x="0" y="8450">
    <field name="NAME">nearer_hit</field>
    <field name="TYPE">Hit</field>
    <comment>The ray's hit on the triangle, if that is nearer than the hit so far: Möller and Trumbore's test.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b581">
        <field name="NAME">hit</field>
        <field name="TYPE">Hit</field>
        <next>
      <block type="kernel_value_parameter" id="b582">
        <field name="NAME">ray</field>
        <field name="TYPE">Ray</field>
        <next>
      <block type="kernel_value_parameter" id="b583">
        <field name="NAME">triangle</field>
        <field name="TYPE">Triangle</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b584">
        <field name="NAME">along</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_make" id="b585">
            <mutation items="3"></mutation>
            <field name="TYPE">float3</field>
            <value name="PART0">
              <block type="record_get" id="b586">
                <field name="FIELD">along_x</field>
                <value name="RECORD">
                  <block type="var_get" id="b587">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART1">
              <block type="record_get" id="b588">
                <field name="FIELD">along_y</field>
                <value name="RECORD">
                  <block type="var_get" id="b589">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART2">
              <block type="record_get" id="b590">
                <field name="FIELD">along_z</field>
                <value name="RECORD">
                  <block type="var_get" id="b591">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b592">
        <field name="NAME">offset</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b593">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="vector_make" id="b594">
                <mutation items="3"></mutation>
                <field name="TYPE">float3</field>
                <value name="PART0">
                  <block type="record_get" id="b595">
                    <field name="FIELD">from_x</field>
                    <value name="RECORD">
                      <block type="var_get" id="b596">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="PART1">
                  <block type="record_get" id="b597">
                    <field name="FIELD">from_y</field>
                    <value name="RECORD">
                      <block type="var_get" id="b598">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="PART2">
                  <block type="record_get" id="b599">
                    <field name="FIELD">from_z</field>
                    <value name="RECORD">
                      <block type="var_get" id="b600">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="record_get" id="b601">
                <field name="FIELD">corner</field>
                <value name="RECORD">
                  <block type="var_get" id="b602">
                    <field name="VAR">triangle</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b603">
        <field name="NAME">p</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_function_2" id="b604">
            <field name="FUNCTION">cross</field>
            <value name="X">
              <block type="var_get" id="b605">
                <field name="VAR">along</field>
              </block>
            </value>
            <value name="Y">
              <block type="record_get" id="b606">
                <field name="FIELD">edge2</field>
                <value name="RECORD">
                  <block type="var_get" id="b607">
                    <field name="VAR">triangle</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b608">
        <field name="NAME">q</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_function_2" id="b609">
            <field name="FUNCTION">cross</field>
            <value name="X">
              <block type="var_get" id="b610">
                <field name="VAR">offset</field>
              </block>
            </value>
            <value name="Y">
              <block type="record_get" id="b611">
                <field name="FIELD">edge1</field>
                <value name="RECORD">
                  <block type="var_get" id="b612">
                    <field name="VAR">triangle</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b613">
        <field name="NAME">scale</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b614">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <shadow type="math_number" id="b615">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="B">
              <block type="vector_function_2" id="b616">
                <field name="FUNCTION">dot</field>
                <value name="X">
                  <block type="record_get" id="b617">
                    <field name="FIELD">edge1</field>
                    <value name="RECORD">
                      <block type="var_get" id="b618">
                        <field name="VAR">triangle</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b619">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b620">
        <field name="NAME">u</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b621">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="vector_function_2" id="b622">
                <field name="FUNCTION">dot</field>
                <value name="X">
                  <block type="var_get" id="b623">
                    <field name="VAR">offset</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b624">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b625">
                <field name="VAR">scale</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b626">
        <field name="NAME">v</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b627">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="vector_function_2" id="b628">
                <field name="FUNCTION">dot</field>
                <value name="X">
                  <block type="var_get" id="b629">
                    <field name="VAR">along</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b630">
                    <field name="VAR">q</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b631">
                <field name="VAR">scale</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b632">
        <field name="NAME">t</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b633">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="vector_function_2" id="b634">
                <field name="FUNCTION">dot</field>
                <value name="X">
                  <block type="record_get" id="b635">
                    <field name="FIELD">edge2</field>
                    <value name="RECORD">
                      <block type="var_get" id="b636">
                        <field name="VAR">triangle</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b637">
                    <field name="VAR">q</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b638">
                <field name="VAR">scale</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b639">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_operation" id="b640">
            <field name="OP">AND</field>
            <value name="A">
              <block type="logic_operation" id="b641">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_operation" id="b642">
                    <field name="OP">AND</field>
                    <value name="A">
                      <block type="logic_compare" id="b643">
                        <field name="OP">GTE</field>
                        <value name="A">
                          <block type="math_function_2" id="b644">
                            <field name="FUNCTION">min</field>
                            <value name="X">
                              <block type="var_get" id="b645">
                                <field name="VAR">u</field>
                              </block>
                            </value>
                            <value name="Y">
                              <block type="var_get" id="b646">
                                <field name="VAR">v</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_negate" id="b647">
                            <value name="VALUE">
                              <block type="var_get" id="b648">
                                <field name="VAR">SLACK</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="logic_compare" id="b649">
                        <field name="OP">LTE</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b650">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="var_get" id="b651">
                                <field name="VAR">u</field>
                              </block>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b652">
                                <field name="VAR">v</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_arithmetic" id="b653">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <shadow type="math_number" id="b654">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b655">
                                <field name="VAR">SLACK</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b656">
                    <field name="OP">GT</field>
                    <value name="A">
                      <block type="var_get" id="b657">
                        <field name="VAR">t</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b658">
                        <field name="FIELD">nearest</field>
                        <value name="RECORD">
                          <block type="var_get" id="b659">
                            <field name="VAR">ray</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="logic_compare" id="b660">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b661">
                    <field name="VAR">t</field>
                  </block>
                </value>
                <value name="B">
                  <block type="record_get" id="b662">
                    <field name="FIELD">distance</field>
                    <value name="RECORD">
                      <block type="var_get" id="b663">
                        <field name="VAR">hit</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="var_declare" id="b664">
            <field name="NAME">normal</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="vector_function_1" id="b665">
                <field name="FUNCTION">normalize</field>
                <value name="X">
                  <block type="vector_function_2" id="b666">
                    <field name="FUNCTION">cross</field>
                    <value name="X">
                      <block type="record_get" id="b667">
                        <field name="FIELD">edge1</field>
                        <value name="RECORD">
                          <block type="var_get" id="b668">
                            <field name="VAR">triangle</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="Y">
                      <block type="record_get" id="b669">
                        <field name="FIELD">edge2</field>
                        <value name="RECORD">
                          <block type="var_get" id="b670">
                            <field name="VAR">triangle</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="function_return" id="b671">
            <value name="VALUE">
              <block type="record_new" id="b672">
                <mutation items="4"></mutation>
                <field name="RECORD">Hit</field>
                <value name="ARG0">
                  <block type="vector_lanes" id="b673">
                    <field name="LANES">x</field>
                    <value name="VECTOR">
                      <block type="var_get" id="b674">
                        <field name="VAR">normal</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG1">
                  <block type="vector_lanes" id="b675">
                    <field name="LANES">y</field>
                    <value name="VECTOR">
                      <block type="var_get" id="b676">
                        <field name="VAR">normal</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG2">
                  <block type="vector_lanes" id="b677">
                    <field name="LANES">z</field>
                    <value name="VECTOR">
                      <block type="var_get" id="b678">
                        <field name="VAR">normal</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG3">
                  <block type="var_get" id="b679">
                    <field name="VAR">t</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="function_return" id="b680">
        <value name="VALUE">
          <block type="var_get" id="b681">
            <field name="VAR">hit</field>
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
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b682" x="0" y="9650">
    <field name="NAME">first_hit</field>
    <field name="TYPE">Hit</field>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b683">
        <field name="NAME">ray</field>
        <field name="TYPE">Ray</field>
        <next>
      <block type="kernel_array_parameter" id="b684">
        <field name="NAME">nodes</field>
        <field name="RANK">1</field>
        <field name="TYPE">Node</field>
        <next>
      <block type="kernel_array_parameter" id="b685">
        <field name="NAME">triangles</field>
        <field name="RANK">1</field>
        <field name="TYPE">Triangle</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b686">
        <field name="NAME">hit</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="record_new" id="b687">
            <mutation items="4"></mutation>
            <field name="RECORD">Hit</field>
            <value name="ARG0">
              <shadow type="math_number" id="b688">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG1">
              <shadow type="math_number" id="b689">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG2">
              <shadow type="math_number" id="b690">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="ARG3">
              <block type="record_get" id="b691">
                <field name="FIELD">farthest</field>
                <value name="RECORD">
                  <block type="var_get" id="b692">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b693">
        <field name="NAME">origin</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_make" id="b694">
            <mutation items="3"></mutation>
            <field name="TYPE">float3</field>
            <value name="PART0">
              <block type="record_get" id="b695">
                <field name="FIELD">from_x</field>
                <value name="RECORD">
                  <block type="var_get" id="b696">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART1">
              <block type="record_get" id="b697">
                <field name="FIELD">from_y</field>
                <value name="RECORD">
                  <block type="var_get" id="b698">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="PART2">
              <block type="record_get" id="b699">
                <field name="FIELD">from_z</field>
                <value name="RECORD">
                  <block type="var_get" id="b700">
                    <field name="VAR">ray</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b701">
        <field name="NAME">inverse</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b702">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <shadow type="math_number" id="b703">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="B">
              <block type="vector_make" id="b704">
                <mutation items="3"></mutation>
                <field name="TYPE">float3</field>
                <value name="PART0">
                  <block type="record_get" id="b705">
                    <field name="FIELD">along_x</field>
                    <value name="RECORD">
                      <block type="var_get" id="b706">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="PART1">
                  <block type="record_get" id="b707">
                    <field name="FIELD">along_y</field>
                    <value name="RECORD">
                      <block type="var_get" id="b708">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="PART2">
                  <block type="record_get" id="b709">
                    <field name="FIELD">along_z</field>
                    <value name="RECORD">
                      <block type="var_get" id="b710">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="array_declare" id="b711">
        <field name="ROLE">array</field>
        <field name="NAME">stack</field>
        <field name="TYPE">int</field>
        <comment>The nodes still to visit, starting with node 0. Every three levels halve a box, so this is enough.</comment>
        <value name="SHAPE">
          <shadow type="math_number" id="b712">
            <field name="NUM">64</field>
          </shadow>
        </value>
        <value name="FILL">
          <shadow type="fill_zeros" id="b713"></shadow>
        </value>
        <next>
      <block type="var_declare" id="b714">
        <field name="NAME">top</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b715">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <next>
      <block type="controls_whileUntil" id="b716">
        <field name="MODE">WHILE</field>
        <value name="BOOL">
          <block type="logic_compare" id="b717">
            <field name="OP">GT</field>
            <value name="A">
              <block type="var_get" id="b718">
                <field name="VAR">top</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b719">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="var_change" id="b720">
            <field name="VAR">top</field>
            <value name="DELTA">
              <shadow type="math_number" id="b721">
                <field name="NUM">-1</field>
              </shadow>
            </value>
            <next>
          <block type="var_declare" id="b722">
            <field name="NAME">node</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get" id="b723">
                <field name="ARRAY">nodes</field>
                <value name="INDEX">
                  <block type="array_get" id="b724">
                    <field name="ARRAY">stack</field>
                    <value name="INDEX">
                      <block type="var_get" id="b725">
                        <field name="VAR">top</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b726">
            <field name="NAME">to_low</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b727">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b728">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="vector_make" id="b729">
                        <mutation items="3"></mutation>
                        <field name="TYPE">float3</field>
                        <value name="PART0">
                          <block type="record_get" id="b730">
                            <field name="FIELD">low_x</field>
                            <value name="RECORD">
                              <block type="var_get" id="b731">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="PART1">
                          <block type="record_get" id="b732">
                            <field name="FIELD">low_y</field>
                            <value name="RECORD">
                              <block type="var_get" id="b733">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="PART2">
                          <block type="record_get" id="b734">
                            <field name="FIELD">low_z</field>
                            <value name="RECORD">
                              <block type="var_get" id="b735">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b736">
                        <field name="VAR">origin</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b737">
                    <field name="VAR">inverse</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b738">
            <field name="NAME">to_high</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b739">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b740">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="vector_make" id="b741">
                        <mutation items="3"></mutation>
                        <field name="TYPE">float3</field>
                        <value name="PART0">
                          <block type="record_get" id="b742">
                            <field name="FIELD">high_x</field>
                            <value name="RECORD">
                              <block type="var_get" id="b743">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="PART1">
                          <block type="record_get" id="b744">
                            <field name="FIELD">high_y</field>
                            <value name="RECORD">
                              <block type="var_get" id="b745">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="PART2">
                          <block type="record_get" id="b746">
                            <field name="FIELD">high_z</field>
                            <value name="RECORD">
                              <block type="var_get" id="b747">
                                <field name="VAR">node</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b748">
                        <field name="VAR">origin</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b749">
                    <field name="VAR">inverse</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b750">
            <field name="NAME">enters</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_function_2" id="b751">
                <field name="FUNCTION">min</field>
                <value name="X">
                  <block type="var_get" id="b752">
                    <field name="VAR">to_low</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b753">
                    <field name="VAR">to_high</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b754">
            <field name="NAME">leaves</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_function_2" id="b755">
                <field name="FUNCTION">max</field>
                <value name="X">
                  <block type="var_get" id="b756">
                    <field name="VAR">to_low</field>
                  </block>
                </value>
                <value name="Y">
                  <block type="var_get" id="b757">
                    <field name="VAR">to_high</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="controls_if" id="b758">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b759">
                <field name="OP">GT</field>
                <value name="A">
                  <block type="math_function_2" id="b760">
                    <field name="FUNCTION">max</field>
                    <value name="X">
                      <block type="math_function_2" id="b761">
                        <field name="FUNCTION">max</field>
                        <value name="X">
                          <block type="math_function_2" id="b762">
                            <field name="FUNCTION">max</field>
                            <value name="X">
                              <block type="vector_lanes" id="b763">
                                <field name="LANES">x</field>
                                <value name="VECTOR">
                                  <block type="var_get" id="b764">
                                    <field name="VAR">enters</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="Y">
                              <block type="vector_lanes" id="b765">
                                <field name="LANES">y</field>
                                <value name="VECTOR">
                                  <block type="var_get" id="b766">
                                    <field name="VAR">enters</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="Y">
                          <block type="vector_lanes" id="b767">
                            <field name="LANES">z</field>
                            <value name="VECTOR">
                              <block type="var_get" id="b768">
                                <field name="VAR">enters</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="Y">
                      <block type="record_get" id="b769">
                        <field name="FIELD">nearest</field>
                        <value name="RECORD">
                          <block type="var_get" id="b770">
                            <field name="VAR">ray</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="math_function_2" id="b771">
                    <field name="FUNCTION">min</field>
                    <value name="X">
                      <block type="math_function_2" id="b772">
                        <field name="FUNCTION">min</field>
                        <value name="X">
                          <block type="math_function_2" id="b773">
                            <field name="FUNCTION">min</field>
                            <value name="X">
                              <block type="vector_lanes" id="b774">
                                <field name="LANES">x</field>
                                <value name="VECTOR">
                                  <block type="var_get" id="b775">
                                    <field name="VAR">leaves</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="Y">
                              <block type="vector_lanes" id="b776">
                                <field name="LANES">y</field>
                                <value name="VECTOR">
                                  <block type="var_get" id="b777">
                                    <field name="VAR">leaves</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="Y">
                          <block type="vector_lanes" id="b778">
                            <field name="LANES">z</field>
                            <value name="VECTOR">
                              <block type="var_get" id="b779">
                                <field name="VAR">leaves</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="Y">
                      <block type="record_get" id="b780">
                        <field name="FIELD">distance</field>
                        <value name="RECORD">
                          <block type="var_get" id="b781">
                            <field name="VAR">hit</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="controls_flow_statements" id="b782">
                <field name="FLOW">CONTINUE</field>
              </block>
            </statement>
            <next>
          <block type="controls_if" id="b783">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b784">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="record_get" id="b785">
                    <field name="FIELD">count</field>
                    <value name="RECORD">
                      <block type="var_get" id="b786">
                        <field name="VAR">node</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b787">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set" id="b788">
                <field name="ARRAY">stack</field>
                <value name="INDEX">
                  <block type="var_get" id="b789">
                    <field name="VAR">top</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="record_get" id="b790">
                    <field name="FIELD">first</field>
                    <value name="RECORD">
                      <block type="var_get" id="b791">
                        <field name="VAR">node</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="array_set" id="b792">
                <field name="ARRAY">stack</field>
                <value name="INDEX">
                  <block type="math_arithmetic" id="b793">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b794">
                        <field name="VAR">top</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b795">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b796">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="record_get" id="b797">
                        <field name="FIELD">first</field>
                        <value name="RECORD">
                          <block type="var_get" id="b798">
                            <field name="VAR">node</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b799">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_change" id="b800">
                <field name="VAR">top</field>
                <value name="DELTA">
                  <shadow type="math_number" id="b801">
                    <field name="NUM">2</field>
                  </shadow>
                </value>
              </block>
                </next>
              </block>
                </next>
              </block>
            </statement>
            <next>
          <block type="loop_count" id="b802">
            <field name="NAME">i</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <block type="record_get" id="b803">
                <field name="FIELD">first</field>
                <value name="RECORD">
                  <block type="var_get" id="b804">
                    <field name="VAR">node</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="TO">
              <block type="math_arithmetic" id="b805">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="record_get" id="b806">
                    <field name="FIELD">first</field>
                    <value name="RECORD">
                      <block type="var_get" id="b807">
                        <field name="VAR">node</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="record_get" id="b808">
                    <field name="FIELD">count</field>
                    <value name="RECORD">
                      <block type="var_get" id="b809">
                        <field name="VAR">node</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b810">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_set" id="b811">
                <field name="VAR">hit</field>
                <value name="VALUE">
                  <block type="function_call" id="b812">
                    <mutation items="3"></mutation>
                    <field name="FUNCTION">nearer_hit</field>
                    <value name="ARG0">
                      <block type="var_get" id="b813">
                        <field name="VAR">hit</field>
                      </block>
                    </value>
                    <value name="ARG1">
                      <block type="var_get" id="b814">
                        <field name="VAR">ray</field>
                      </block>
                    </value>
                    <value name="ARG2">
                      <block type="array_get" id="b815">
                        <field name="ARRAY">triangles</field>
                        <value name="INDEX">
                          <block type="var_get" id="b816">
                            <field name="VAR">i</field>
                          </block>
                        </value>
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
      <block type="function_return" id="b817">
        <value name="VALUE">
          <block type="var_get" id="b818">
            <field name="VAR">hit</field>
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
  </block>
  <block type="kernel_define" id="b819" x="0" y="11480">
    <field name="NAME">cast_rays</field>
    <comment>Some rays take long, so each work-item takes the next ray whenever it is free.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b820">
        <field name="NAME">rays</field>
        <field name="RANK">1</field>
        <field name="TYPE">Ray</field>
        <next>
      <block type="kernel_array_parameter" id="b821">
        <field name="NAME">nodes</field>
        <field name="RANK">1</field>
        <field name="TYPE">Node</field>
        <next>
      <block type="kernel_array_parameter" id="b822">
        <field name="NAME">triangles</field>
        <field name="RANK">1</field>
        <field name="TYPE">Triangle</field>
        <next>
      <block type="kernel_array_parameter" id="b823">
        <field name="NAME">next_ray</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b824">
        <field name="NAME">hits</field>
        <field name="RANK">1</field>
        <field name="TYPE">Hit</field>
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
    <statement name="BODY">
      <block type="loop_for" id="b825">
        <field name="NAME">i</field>
        <value name="FIRST">
          <block type="atomic_fetch" id="b826">
            <field name="FUNCTION">atomic_add</field>
            <field name="ARRAY">next_ray</field>
            <value name="VALUE">
              <shadow type="math_number" id="b827">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="INDEX">
              <shadow type="math_number" id="b828">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="CONDITION">
          <block type="logic_compare" id="b829">
            <field name="OP">LT</field>
            <value name="A">
              <block type="var_get" id="b830">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b831">
                <field name="QUERY">length</field>
                <field name="ARRAY">rays</field>
              </block>
            </value>
          </block>
        </value>
        <value name="NEXT">
          <block type="atomic_fetch" id="b832">
            <field name="FUNCTION">atomic_add</field>
            <field name="ARRAY">next_ray</field>
            <value name="VALUE">
              <shadow type="math_number" id="b833">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="INDEX">
              <shadow type="math_number" id="b834">
                <field name="NUM">0</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="array_set" id="b835">
            <field name="ARRAY">hits</field>
            <value name="INDEX">
              <block type="var_get" id="b836">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="function_call" id="b837">
                <mutation items="3"></mutation>
                <field name="FUNCTION">first_hit</field>
                <value name="ARG0">
                  <block type="array_get" id="b838">
                    <field name="ARRAY">rays</field>
                    <value name="INDEX">
                      <block type="var_get" id="b839">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="ARG1">
                  <shadow type="array_whole" id="b840">
                    <field name="ARRAY">nodes</field>
                  </shadow>
                </value>
                <value name="ARG2">
                  <shadow type="array_whole" id="b841">
                    <field name="ARRAY">triangles</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </statement>
      </block>
    </statement>
  </block>
</xml>
