<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="constant_declare" id="b1" x="0" y="0">
    <field name="NAME">TILE</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">16</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">rows</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b5">
    <field name="NAME">inner</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">5</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b7">
    <field name="NAME">cols</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b8">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b10">
        <value name="ROWS">
          <block type="var_get" id="b11">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b12">
            <field name="VAR">inner</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b13">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b14">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b15">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b16">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b17">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b18">
        <value name="ROWS">
          <block type="var_get" id="b19">
            <field name="VAR">inner</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b20">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b21">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b22">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="var_get" id="b23">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b24">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="require" id="b25">
    <value name="CONDITION">
      <block type="logic_compare" id="b26">
        <field name="OP">EQ</field>
        <value name="A">
          <block type="array_size" id="b27">
            <field name="QUERY">columns</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="B">
          <block type="array_size" id="b28">
            <field name="QUERY">rows</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="MESSAGE">
      <shadow type="text" id="b29">
        <field name="TEXT">a must have as many columns as b has rows.</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b30">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b31">
        <value name="ROWS">
          <block type="array_size" id="b32">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="array_size" id="b33">
            <field name="QUERY">columns</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b34"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b35">
    <mutation items="3"></mutation>
    <field name="KERNEL">matmul_tiled</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <shadow type="var_get" id="b36">
        <field name="VAR">c</field>
      </shadow>
    </value>
    <value name="GROUP">
      <block type="shape_2d" id="b37">
        <value name="ROWS">
          <block type="var_get" id="b38">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b39">
            <field name="VAR">TILE</field>
          </block>
        </value>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b40">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b41">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b42">
        <field name="VAR">c</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b43">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b44">
        <field name="ARRAY">c</field>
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
  <block type="kernel_define" id="b45" x="0" y="930">
    <field name="NAME">matmul_tiled</field>
    <comment>A group computes one tile of c, and reads each element that it needs only once.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b46">
        <field name="NAME">a</field>
        <field name="RANK">2</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b47">
        <field name="NAME">b</field>
        <field name="RANK">2</field>
        <field name="TYPE">float</field>
        <next>
      <block type="kernel_array_parameter" id="b48">
        <field name="NAME">c</field>
        <field name="RANK">2</field>
        <field name="TYPE">float</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="local_array" id="b49">
        <field name="NAME">a_tile</field>
        <field name="TYPE">float</field>
        <value name="SHAPE">
          <block type="shape_2d" id="b50">
            <value name="ROWS">
              <block type="var_get" id="b51">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="COLUMNS">
              <block type="var_get" id="b52">
                <field name="VAR">TILE</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="local_array" id="b53">
        <field name="NAME">b_tile</field>
        <field name="TYPE">float</field>
        <value name="SHAPE">
          <block type="shape_2d" id="b54">
            <value name="ROWS">
              <block type="var_get" id="b55">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="COLUMNS">
              <block type="var_get" id="b56">
                <field name="VAR">TILE</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b57">
        <field name="NAME">row</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b58">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b59">
        <field name="NAME">col</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b60">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b61">
        <field name="NAME">y</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b62">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b63">
        <field name="NAME">x</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b64">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b65">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b66">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b67">
        <field name="NAME">start</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b68">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="array_size" id="b69">
            <field name="QUERY">columns</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="BY">
          <block type="var_get" id="b70">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <statement name="DO">
          <block type="array_set_2d" id="b71">
            <field name="ARRAY">a_tile</field>
            <comment>Stage one element of each tile. Past the edge of a matrix it is 0.</comment>
            <value name="ROW">
              <block type="var_get" id="b72">
                <field name="VAR">y</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b73">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b74">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="controls_if" id="b75">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b76">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b77">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b78">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_size" id="b79">
                        <field name="QUERY">rows</field>
                        <field name="ARRAY">a</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b80">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b81">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b82">
                            <field name="VAR">start</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b83">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_size" id="b84">
                        <field name="QUERY">columns</field>
                        <field name="ARRAY">a</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set_2d" id="b85">
                <field name="ARRAY">a_tile</field>
                <value name="ROW">
                  <block type="var_get" id="b86">
                    <field name="VAR">y</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b87">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="array_get_2d" id="b88">
                    <field name="ARRAY">a</field>
                    <value name="ROW">
                      <block type="var_get" id="b89">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="math_arithmetic" id="b90">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b91">
                            <field name="VAR">start</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b92">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="array_set_2d" id="b93">
            <field name="ARRAY">b_tile</field>
            <value name="ROW">
              <block type="var_get" id="b94">
                <field name="VAR">y</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b95">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b96">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="controls_if" id="b97">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b98">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b99">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b100">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b101">
                            <field name="VAR">start</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b102">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_size" id="b103">
                        <field name="QUERY">rows</field>
                        <field name="ARRAY">b</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b104">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b105">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_size" id="b106">
                        <field name="QUERY">columns</field>
                        <field name="ARRAY">b</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set_2d" id="b107">
                <field name="ARRAY">b_tile</field>
                <value name="ROW">
                  <block type="var_get" id="b108">
                    <field name="VAR">y</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b109">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="array_get_2d" id="b110">
                    <field name="ARRAY">b</field>
                    <value name="ROW">
                      <block type="math_arithmetic" id="b111">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b112">
                            <field name="VAR">start</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b113">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b114">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="barrier" id="b115">
            <field name="FUNCTION">barrier_local</field>
            <next>
          <block type="loop_count" id="b116">
            <field name="NAME">k</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <shadow type="math_number" id="b117">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <block type="var_get" id="b118">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b119">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_change" id="b120">
                <field name="VAR">sum</field>
                <value name="DELTA">
                  <block type="math_arithmetic" id="b121">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="array_get_2d" id="b122">
                        <field name="ARRAY">a_tile</field>
                        <value name="ROW">
                          <block type="var_get" id="b123">
                            <field name="VAR">y</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b124">
                            <field name="VAR">k</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="array_get_2d" id="b125">
                        <field name="ARRAY">b_tile</field>
                        <value name="ROW">
                          <block type="var_get" id="b126">
                            <field name="VAR">k</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b127">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="barrier" id="b128">
            <field name="FUNCTION">barrier_local</field>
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
      <block type="controls_if" id="b129">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_operation" id="b130">
            <field name="OP">AND</field>
            <value name="A">
              <block type="logic_compare" id="b131">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b132">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <block type="array_size" id="b133">
                    <field name="QUERY">rows</field>
                    <field name="ARRAY">c</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="logic_compare" id="b134">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b135">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="B">
                  <block type="array_size" id="b136">
                    <field name="QUERY">columns</field>
                    <field name="ARRAY">c</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set_2d" id="b137">
            <field name="ARRAY">c</field>
            <value name="ROW">
              <block type="var_get" id="b138">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b139">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b140">
                <field name="VAR">sum</field>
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
  </block>
</xml>
