<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">multiply</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">b</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b4">
        <field name="NAME">c</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="local_array" id="b5">
        <field name="NAME">a_tile</field>
        <field name="TYPE">int</field>
        <value name="SHAPE">
          <block type="shape_2d" id="b6">
            <value name="ROWS">
              <block type="var_get" id="b7">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="COLUMNS">
              <block type="var_get" id="b8">
                <field name="VAR">TILE</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="local_array" id="b9">
        <field name="NAME">b_tile</field>
        <field name="TYPE">int</field>
        <value name="SHAPE">
          <block type="shape_2d" id="b10">
            <value name="ROWS">
              <block type="var_get" id="b11">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="COLUMNS">
              <block type="var_get" id="b12">
                <field name="VAR">TILE</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b13">
        <field name="NAME">n</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_size" id="b14">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b15">
        <field name="NAME">row</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b16">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b17">
        <field name="NAME">col</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b18">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b19">
        <field name="NAME">y</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b20">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b21">
        <field name="NAME">x</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b22">
            <field name="FUNCTION">get_local_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b23">
        <field name="NAME">inside</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="logic_operation" id="b24">
            <field name="OP">AND</field>
            <value name="A">
              <block type="logic_compare" id="b25">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b26">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b27">
                    <field name="VAR">n</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="logic_compare" id="b28">
                <field name="OP">LT</field>
                <value name="A">
                  <block type="var_get" id="b29">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b30">
                    <field name="VAR">n</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b31">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b32">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b33">
        <field name="NAME">start</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b34">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="var_get" id="b35">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="BY">
          <block type="var_get" id="b36">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b37">
            <field name="NAME">a_col</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b38">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b39">
                    <field name="VAR">start</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b40">
                    <field name="VAR">x</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_declare" id="b41">
            <field name="NAME">b_row</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b42">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b43">
                    <field name="VAR">start</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b44">
                    <field name="VAR">y</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="array_set_2d" id="b45">
            <field name="ARRAY">a_tile</field>
            <value name="ROW">
              <block type="var_get" id="b46">
                <field name="VAR">y</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b47">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b48">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="array_set_2d" id="b49">
            <field name="ARRAY">b_tile</field>
            <value name="ROW">
              <block type="var_get" id="b50">
                <field name="VAR">y</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b51">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="VALUE">
              <shadow type="math_number" id="b52">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <next>
          <block type="controls_if" id="b53">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b54">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b55">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b56">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b57">
                        <field name="VAR">n</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b58">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b59">
                        <field name="VAR">a_col</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b60">
                        <field name="VAR">n</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set_2d" id="b61">
                <field name="ARRAY">a_tile</field>
                <value name="ROW">
                  <block type="var_get" id="b62">
                    <field name="VAR">y</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b63">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="array_get_2d" id="b64">
                    <field name="ARRAY">a</field>
                    <value name="ROW">
                      <block type="var_get" id="b65">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b66">
                        <field name="VAR">a_col</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="controls_if" id="b67">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_operation" id="b68">
                <field name="OP">AND</field>
                <value name="A">
                  <block type="logic_compare" id="b69">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b70">
                        <field name="VAR">b_row</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b71">
                        <field name="VAR">n</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="logic_compare" id="b72">
                    <field name="OP">LT</field>
                    <value name="A">
                      <block type="var_get" id="b73">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b74">
                        <field name="VAR">n</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="array_set_2d" id="b75">
                <field name="ARRAY">b_tile</field>
                <value name="ROW">
                  <block type="var_get" id="b76">
                    <field name="VAR">y</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b77">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="array_get_2d" id="b78">
                    <field name="ARRAY">b</field>
                    <value name="ROW">
                      <block type="var_get" id="b79">
                        <field name="VAR">b_row</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b80">
                        <field name="VAR">col</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="loop_count" id="b81">
            <field name="NAME">k</field>
            <field name="OP">LT</field>
            <value name="FROM">
              <shadow type="math_number" id="b82">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <value name="TO">
              <block type="var_get" id="b83">
                <field name="VAR">TILE</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b84">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b85">
                <field name="NAME">j</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b86">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b87">
                        <field name="VAR">start</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b88">
                        <field name="VAR">k</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="controls_if" id="b89">
                <mutation elseif="0" else="0"></mutation>
                <value name="IF0">
                  <block type="logic_operation" id="b90">
                    <field name="OP">AND</field>
                    <value name="A">
                      <block type="var_get" id="b91">
                        <field name="VAR">inside</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="logic_compare" id="b92">
                        <field name="OP">LT</field>
                        <value name="A">
                          <block type="var_get" id="b93">
                            <field name="VAR">j</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b94">
                            <field name="VAR">n</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <statement name="DO0">
                  <block type="var_declare" id="b95">
                    <field name="NAME">p</field>
                    <field name="TYPE">auto</field>
                    <value name="VALUE">
                      <block type="array_get_2d" id="b96">
                        <field name="ARRAY">a</field>
                        <value name="ROW">
                          <block type="var_get" id="b97">
                            <field name="VAR">row</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b98">
                            <field name="VAR">j</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <next>
                  <block type="var_declare" id="b99">
                    <field name="NAME">q</field>
                    <field name="TYPE">auto</field>
                    <value name="VALUE">
                      <block type="array_get_2d" id="b100">
                        <field name="ARRAY">b</field>
                        <value name="ROW">
                          <block type="var_get" id="b101">
                            <field name="VAR">j</field>
                          </block>
                        </value>
                        <value name="COLUMN">
                          <block type="var_get" id="b102">
                            <field name="VAR">col</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <next>
                  <block type="var_change" id="b103">
                    <field name="VAR">sum</field>
                    <value name="DELTA">
                      <block type="math_arithmetic" id="b104">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b105">
                            <field name="VAR">p</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b106">
                            <field name="VAR">q</field>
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
            </next>
          </block>
            </next>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="controls_if" id="b107">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="var_get" id="b108">
            <field name="VAR">inside</field>
          </block>
        </value>
        <statement name="DO0">
          <block type="array_set_2d" id="b109">
            <field name="ARRAY">c</field>
            <value name="ROW">
              <block type="var_get" id="b110">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="COLUMN">
              <block type="var_get" id="b111">
                <field name="VAR">col</field>
              </block>
            </value>
            <value name="VALUE">
              <block type="var_get" id="b112">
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
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="constant_declare" id="b113" x="0" y="2410">
    <field name="NAME">TILE</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b114">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b115">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b116">
        <field name="NUM">8</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b117">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b118">
        <value name="ROWS">
          <block type="var_get" id="b119">
            <field name="VAR">n</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b120">
            <field name="VAR">n</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b121">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b122">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b123">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b124">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b125">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b126">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b127">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b128">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="var_get" id="b129">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b130">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b131">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b132">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b133"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b134">
    <mutation items="3"></mutation>
    <field name="KERNEL">multiply</field>
    <field name="FIT">AT_LEAST</field>
    <value name="ITEMS">
      <block type="shape_of" id="b135">
        <field name="ARRAY">c</field>
      </block>
    </value>
    <value name="GROUP">
      <block type="shape_2d" id="b136">
        <value name="ROWS">
          <block type="var_get" id="b137">
            <field name="VAR">TILE</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b138">
            <field name="VAR">TILE</field>
          </block>
        </value>
      </block>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b139">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b140">
        <field name="VAR">b</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b141">
        <field name="VAR">c</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b142">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b143">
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
</xml>
