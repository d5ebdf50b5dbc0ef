<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">4096</field>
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
  <block type="layout_parameter" id="b5">
    <field name="NAME">layout</field>
    <field name="VALUE">soa16</field>
    <comment>Try each layout. Only the speed changes.</comment>
    <next>
  <block type="constant_declare" id="b6">
    <field name="NAME">DT</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b7">
        <field name="NUM">0.05</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b8">
    <field name="ROLE">array</field>
    <field name="NAME">particles</field>
    <field name="TYPE">Particle</field>
    <field name="LAYOUT">layout</field>
    <value name="SHAPE">
      <block type="var_get" id="b9">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b10"></shadow>
    </value>
    <next>
  <block type="parallel_for" id="b11">
    <field name="I">i</field>
    <comment>A slab that starts to turn, its top faster than its bottom.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b12">
        <field name="ARRAY">particles</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b13">
        <field name="NAME">p</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="record_zero" id="b14">
            <field name="RECORD">Particle</field>
          </block>
        </value>
        <next>
      <block type="assign" id="b15">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b16">
            <field name="FIELD">x</field>
            <value name="RECORD">
              <block type="var_get" id="b17">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_random" id="b18">
            <field name="FUNCTION">random_float</field>
            <value name="LOW">
              <shadow type="math_number" id="b19">
                <field name="NUM">-1</field>
              </shadow>
            </value>
            <value name="HIGH">
              <shadow type="math_number" id="b20">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="SEED">
              <shadow type="math_number" id="b21">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="DRAW">
              <block type="var_get" id="b22">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="assign" id="b23">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b24">
            <field name="FIELD">y</field>
            <value name="RECORD">
              <block type="var_get" id="b25">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b26">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="math_random" id="b27">
                <field name="FUNCTION">random_float</field>
                <value name="LOW">
                  <shadow type="math_number" id="b28">
                    <field name="NUM">-1</field>
                  </shadow>
                </value>
                <value name="HIGH">
                  <shadow type="math_number" id="b29">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
                <value name="SEED">
                  <shadow type="math_number" id="b30">
                    <field name="NUM">2</field>
                  </shadow>
                </value>
                <value name="DRAW">
                  <block type="var_get" id="b31">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b32">
                <field name="NUM">0.25</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="assign" id="b33">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b34">
            <field name="FIELD">z</field>
            <value name="RECORD">
              <block type="var_get" id="b35">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_random" id="b36">
            <field name="FUNCTION">random_float</field>
            <value name="LOW">
              <shadow type="math_number" id="b37">
                <field name="NUM">-1</field>
              </shadow>
            </value>
            <value name="HIGH">
              <shadow type="math_number" id="b38">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <value name="SEED">
              <shadow type="math_number" id="b39">
                <field name="NUM">3</field>
              </shadow>
            </value>
            <value name="DRAW">
              <block type="var_get" id="b40">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="assign" id="b41">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b42">
            <field name="FIELD">vx</field>
            <value name="RECORD">
              <block type="var_get" id="b43">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_negate" id="b44">
            <value name="VALUE">
              <block type="record_get" id="b45">
                <field name="FIELD">y</field>
                <value name="RECORD">
                  <block type="var_get" id="b46">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="assign" id="b47">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b48">
            <field name="FIELD">vy</field>
            <value name="RECORD">
              <block type="var_get" id="b49">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b50">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="record_get" id="b51">
                <field name="FIELD">x</field>
                <value name="RECORD">
                  <block type="var_get" id="b52">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="math_arithmetic" id="b53">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="record_get" id="b54">
                    <field name="FIELD">z</field>
                    <value name="RECORD">
                      <block type="var_get" id="b55">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b56">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="assign" id="b57">
        <field name="OP">NONE</field>
        <value name="TARGET">
          <block type="record_get" id="b58">
            <field name="FIELD">glow</field>
            <value name="RECORD">
              <block type="var_get" id="b59">
                <field name="VAR">p</field>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <shadow type="math_number" id="b60">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <next>
      <block type="array_set" id="b61">
        <field name="ARRAY">particles</field>
        <value name="INDEX">
          <block type="var_get" id="b62">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b63">
            <field name="VAR">p</field>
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
  <block type="controls_repeat_ext" id="b64">
    <value name="TIMES">
      <block type="var_get" id="b65">
        <field name="VAR">steps</field>
      </block>
    </value>
    <statement name="DO">
      <block type="parallel_for" id="b66">
        <field name="I">i</field>
        <comment>A step reads and writes every field, so memory decides its speed.</comment>
        <value name="SHAPE">
          <shadow type="array_whole" id="b67">
            <field name="ARRAY">particles</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b68">
            <field name="NAME">p</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get" id="b69">
                <field name="ARRAY">particles</field>
                <value name="INDEX">
                  <block type="var_get" id="b70">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b71">
            <field name="OP">NONE</field>
            <comment>The pull follows a spring to the centre, with some drag.</comment>
            <value name="TARGET">
              <block type="record_get" id="b72">
                <field name="FIELD">ax</field>
                <value name="RECORD">
                  <block type="var_get" id="b73">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b74">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b75">
                    <field name="NUM">0.5</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b76">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b77">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="record_get" id="b78">
                            <field name="FIELD">ax</field>
                            <value name="RECORD">
                              <block type="var_get" id="b79">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b80">
                            <field name="FIELD">x</field>
                            <value name="RECORD">
                              <block type="var_get" id="b81">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b82">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b83">
                            <field name="NUM">0.1</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b84">
                            <field name="FIELD">vx</field>
                            <value name="RECORD">
                              <block type="var_get" id="b85">
                                <field name="VAR">p</field>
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
          <block type="assign" id="b86">
            <field name="OP">NONE</field>
            <value name="TARGET">
              <block type="record_get" id="b87">
                <field name="FIELD">ay</field>
                <value name="RECORD">
                  <block type="var_get" id="b88">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b89">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b90">
                    <field name="NUM">0.5</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b91">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b92">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="record_get" id="b93">
                            <field name="FIELD">ay</field>
                            <value name="RECORD">
                              <block type="var_get" id="b94">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b95">
                            <field name="FIELD">y</field>
                            <value name="RECORD">
                              <block type="var_get" id="b96">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b97">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b98">
                            <field name="NUM">0.1</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b99">
                            <field name="FIELD">vy</field>
                            <value name="RECORD">
                              <block type="var_get" id="b100">
                                <field name="VAR">p</field>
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
          <block type="assign" id="b101">
            <field name="OP">NONE</field>
            <value name="TARGET">
              <block type="record_get" id="b102">
                <field name="FIELD">az</field>
                <value name="RECORD">
                  <block type="var_get" id="b103">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b104">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <shadow type="math_number" id="b105">
                    <field name="NUM">0.5</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b106">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b107">
                        <field name="OP">MINUS</field>
                        <value name="A">
                          <block type="record_get" id="b108">
                            <field name="FIELD">az</field>
                            <value name="RECORD">
                              <block type="var_get" id="b109">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b110">
                            <field name="FIELD">z</field>
                            <value name="RECORD">
                              <block type="var_get" id="b111">
                                <field name="VAR">p</field>
                              </block>
                            </value>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b112">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b113">
                            <field name="NUM">0.1</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="record_get" id="b114">
                            <field name="FIELD">vz</field>
                            <value name="RECORD">
                              <block type="var_get" id="b115">
                                <field name="VAR">p</field>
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
          <block type="assign" id="b116">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b117">
                <field name="FIELD">vx</field>
                <value name="RECORD">
                  <block type="var_get" id="b118">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b119">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b120">
                    <field name="FIELD">ax</field>
                    <value name="RECORD">
                      <block type="var_get" id="b121">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b122">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b123">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b124">
                <field name="FIELD">vy</field>
                <value name="RECORD">
                  <block type="var_get" id="b125">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b126">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b127">
                    <field name="FIELD">ay</field>
                    <value name="RECORD">
                      <block type="var_get" id="b128">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b129">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b130">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b131">
                <field name="FIELD">vz</field>
                <value name="RECORD">
                  <block type="var_get" id="b132">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b133">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b134">
                    <field name="FIELD">az</field>
                    <value name="RECORD">
                      <block type="var_get" id="b135">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b136">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b137">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b138">
                <field name="FIELD">x</field>
                <value name="RECORD">
                  <block type="var_get" id="b139">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b140">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b141">
                    <field name="FIELD">vx</field>
                    <value name="RECORD">
                      <block type="var_get" id="b142">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b143">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b144">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b145">
                <field name="FIELD">y</field>
                <value name="RECORD">
                  <block type="var_get" id="b146">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b147">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b148">
                    <field name="FIELD">vy</field>
                    <value name="RECORD">
                      <block type="var_get" id="b149">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b150">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b151">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b152">
                <field name="FIELD">z</field>
                <value name="RECORD">
                  <block type="var_get" id="b153">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b154">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="record_get" id="b155">
                    <field name="FIELD">vz</field>
                    <value name="RECORD">
                      <block type="var_get" id="b156">
                        <field name="VAR">p</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b157">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b158">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b159">
                <field name="FIELD">age</field>
                <value name="RECORD">
                  <block type="var_get" id="b160">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b161">
                <field name="VAR">DT</field>
              </block>
            </value>
            <next>
          <block type="assign" id="b162">
            <field name="OP">NONE</field>
            <comment>Speed warms a particle, and warmth colours it.</comment>
            <value name="TARGET">
              <block type="record_get" id="b163">
                <field name="FIELD">energy</field>
                <value name="RECORD">
                  <block type="var_get" id="b164">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b165">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="math_arithmetic" id="b166">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b167">
                        <field name="NUM">0.9</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b168">
                        <field name="FIELD">energy</field>
                        <value name="RECORD">
                          <block type="var_get" id="b169">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b170">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <shadow type="math_number" id="b171">
                        <field name="NUM">0.05</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b172">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b173">
                            <field name="OP">ADD</field>
                            <value name="A">
                              <block type="math_arithmetic" id="b174">
                                <field name="OP">MULTIPLY</field>
                                <value name="A">
                                  <block type="record_get" id="b175">
                                    <field name="FIELD">vx</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b176">
                                        <field name="VAR">p</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="B">
                                  <block type="record_get" id="b177">
                                    <field name="FIELD">vx</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b178">
                                        <field name="VAR">p</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="B">
                              <block type="math_arithmetic" id="b179">
                                <field name="OP">MULTIPLY</field>
                                <value name="A">
                                  <block type="record_get" id="b180">
                                    <field name="FIELD">vy</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b181">
                                        <field name="VAR">p</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                                <value name="B">
                                  <block type="record_get" id="b182">
                                    <field name="FIELD">vy</field>
                                    <value name="RECORD">
                                      <block type="var_get" id="b183">
                                        <field name="VAR">p</field>
                                      </block>
                                    </value>
                                  </block>
                                </value>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="math_arithmetic" id="b184">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <block type="record_get" id="b185">
                                <field name="FIELD">vz</field>
                                <value name="RECORD">
                                  <block type="var_get" id="b186">
                                    <field name="VAR">p</field>
                                  </block>
                                </value>
                              </block>
                            </value>
                            <value name="B">
                              <block type="record_get" id="b187">
                                <field name="FIELD">vz</field>
                                <value name="RECORD">
                                  <block type="var_get" id="b188">
                                    <field name="VAR">p</field>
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
          <block type="assign" id="b189">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b190">
                <field name="FIELD">heat</field>
                <value name="RECORD">
                  <block type="var_get" id="b191">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b192">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b193">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b194">
                        <field name="FIELD">energy</field>
                        <value name="RECORD">
                          <block type="var_get" id="b195">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b196">
                        <field name="FIELD">heat</field>
                        <value name="RECORD">
                          <block type="var_get" id="b197">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b198">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b199">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b200">
                <field name="FIELD">red</field>
                <value name="RECORD">
                  <block type="var_get" id="b201">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b202">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b203">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b204">
                        <field name="FIELD">heat</field>
                        <value name="RECORD">
                          <block type="var_get" id="b205">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b206">
                        <field name="FIELD">red</field>
                        <value name="RECORD">
                          <block type="var_get" id="b207">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b208">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b209">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b210">
                <field name="FIELD">green</field>
                <value name="RECORD">
                  <block type="var_get" id="b211">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b212">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b213">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b214">
                        <field name="FIELD">red</field>
                        <value name="RECORD">
                          <block type="var_get" id="b215">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b216">
                        <field name="FIELD">green</field>
                        <value name="RECORD">
                          <block type="var_get" id="b217">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b218">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b219">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b220">
                <field name="FIELD">blue</field>
                <value name="RECORD">
                  <block type="var_get" id="b221">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b222">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b223">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b224">
                        <field name="FIELD">green</field>
                        <value name="RECORD">
                          <block type="var_get" id="b225">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b226">
                        <field name="FIELD">blue</field>
                        <value name="RECORD">
                          <block type="var_get" id="b227">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b228">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="assign" id="b229">
            <field name="OP">ADD</field>
            <value name="TARGET">
              <block type="record_get" id="b230">
                <field name="FIELD">glow</field>
                <value name="RECORD">
                  <block type="var_get" id="b231">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b232">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="math_arithmetic" id="b233">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="record_get" id="b234">
                        <field name="FIELD">heat</field>
                        <value name="RECORD">
                          <block type="var_get" id="b235">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="record_get" id="b236">
                        <field name="FIELD">glow</field>
                        <value name="RECORD">
                          <block type="var_get" id="b237">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b238">
                    <field name="VAR">DT</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set" id="b239">
            <field name="ARRAY">particles</field>
            <value name="INDEX">
              <block type="var_get" id="b240">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b241">
                <field name="VAR">p</field>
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
        </statement>
      </block>
    </statement>
    <next>
  <block type="array_declare" id="b242">
    <field name="ROLE">array</field>
    <field name="NAME">positions</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b243">
        <value name="ROWS">
          <block type="var_get" id="b244">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b245">
            <field name="NUM">3</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b246"></shadow>
    </value>
    <next>
  <block type="parallel_for" id="b247">
    <field name="I">i</field>
    <value name="SHAPE">
      <shadow type="array_whole" id="b248">
        <field name="ARRAY">particles</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="array_set_2d" id="b249">
        <field name="ARRAY">positions</field>
        <value name="ROW">
          <block type="var_get" id="b250">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="COLUMN">
          <shadow type="math_number" id="b251">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="VALUE">
          <block type="record_get" id="b252">
            <field name="FIELD">x</field>
            <value name="RECORD">
              <block type="array_get" id="b253">
                <field name="ARRAY">particles</field>
                <value name="INDEX">
                  <block type="var_get" id="b254">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="array_set_2d" id="b255">
        <field name="ARRAY">positions</field>
        <value name="ROW">
          <block type="var_get" id="b256">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="COLUMN">
          <shadow type="math_number" id="b257">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="VALUE">
          <block type="record_get" id="b258">
            <field name="FIELD">y</field>
            <value name="RECORD">
              <block type="array_get" id="b259">
                <field name="ARRAY">particles</field>
                <value name="INDEX">
                  <block type="var_get" id="b260">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="array_set_2d" id="b261">
        <field name="ARRAY">positions</field>
        <value name="ROW">
          <block type="var_get" id="b262">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="COLUMN">
          <shadow type="math_number" id="b263">
            <field name="NUM">2</field>
          </shadow>
        </value>
        <value name="VALUE">
          <block type="record_get" id="b264">
            <field name="FIELD">z</field>
            <value name="RECORD">
              <block type="array_get" id="b265">
                <field name="ARRAY">particles</field>
                <value name="INDEX">
                  <block type="var_get" id="b266">
                    <field name="VAR">i</field>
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
  <block type="array_declare" id="b267">
    <field name="ROLE">array</field>
    <field name="NAME">view</field>
    <field name="TYPE">float</field>
    <comment>The first particles, seen from above.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b268">
        <value name="ROWS">
          <shadow type="math_number" id="b269">
            <field name="NUM">64</field>
          </shadow>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b270">
            <field name="NUM">64</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b271"></shadow>
    </value>
    <next>
  <block type="loop_count" id="b272">
    <field name="NAME">i</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b273">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="math_function_2" id="b274">
        <field name="FUNCTION">min</field>
        <value name="X">
          <block type="var_get" id="b275">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="Y">
          <shadow type="math_number" id="b276">
            <field name="NUM">4096</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b277">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="array_change_2d" id="b278">
        <field name="ARRAY">view</field>
        <value name="ROW">
          <block type="math_convert" id="b279">
            <field name="TYPE">int</field>
            <value name="VALUE">
              <block type="math_function_3" id="b280">
                <field name="FUNCTION">clamp</field>
                <value name="X">
                  <block type="math_arithmetic" id="b281">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b282">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="array_get_2d" id="b283">
                            <field name="ARRAY">positions</field>
                            <value name="ROW">
                              <block type="var_get" id="b284">
                                <field name="VAR">i</field>
                              </block>
                            </value>
                            <value name="COLUMN">
                              <shadow type="math_number" id="b285">
                                <field name="NUM">1</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b286">
                            <field name="NUM">18</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b287">
                        <field name="NUM">32</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <shadow type="math_number" id="b288">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="Z">
                  <shadow type="math_number" id="b289">
                    <field name="NUM">63</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <value name="COLUMN">
          <block type="math_convert" id="b290">
            <field name="TYPE">int</field>
            <value name="VALUE">
              <block type="math_function_3" id="b291">
                <field name="FUNCTION">clamp</field>
                <value name="X">
                  <block type="math_arithmetic" id="b292">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b293">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="array_get_2d" id="b294">
                            <field name="ARRAY">positions</field>
                            <value name="ROW">
                              <block type="var_get" id="b295">
                                <field name="VAR">i</field>
                              </block>
                            </value>
                            <value name="COLUMN">
                              <shadow type="math_number" id="b296">
                                <field name="NUM">0</field>
                              </shadow>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b297">
                            <field name="NUM">18</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b298">
                        <field name="NUM">32</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="Y">
                  <shadow type="math_number" id="b299">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
                <value name="Z">
                  <shadow type="math_number" id="b300">
                    <field name="NUM">63</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <value name="DELTA">
          <shadow type="math_number" id="b301">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </statement>
    <next>
  <block type="array_show" id="b302">
    <field name="ARRAY">view</field>
    <next>
  <block type="print_format" id="b303">
    <mutation items="2"></mutation>
    <field name="FORMAT">%d particles after %d steps</field>
    <value name="VALUE0">
      <block type="var_get" id="b304">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="VALUE1">
      <block type="var_get" id="b305">
        <field name="VAR">steps</field>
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
  <block type="record_define" id="b306" x="0" y="3340">
    <field name="NAME">Particle</field>
    <comment>16 floats: 64 bytes.</comment>
    <statement name="FIELDS">
      <block type="record_field" id="b307">
        <field name="NAME">x</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b308">
        <field name="NAME">y</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b309">
        <field name="NAME">z</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b310">
        <field name="NAME">age</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b311">
        <field name="NAME">vx</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b312">
        <field name="NAME">vy</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b313">
        <field name="NAME">vz</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b314">
        <field name="NAME">energy</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b315">
        <field name="NAME">ax</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b316">
        <field name="NAME">ay</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b317">
        <field name="NAME">az</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b318">
        <field name="NAME">heat</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b319">
        <field name="NAME">red</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b320">
        <field name="NAME">green</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b321">
        <field name="NAME">blue</field>
        <field name="TYPE">float</field>
        <next>
      <block type="record_field" id="b322">
        <field name="NAME">glow</field>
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
</xml>
