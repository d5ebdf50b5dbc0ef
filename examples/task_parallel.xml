<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">2000</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">array</field>
    <field name="NAME">steps</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b5"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b6">
    <field name="ROLE">array</field>
    <field name="NAME">divisors</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b7">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b8"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">array</field>
    <field name="NAME">steps2</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b10">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b12">
    <field name="ROLE">array</field>
    <field name="NAME">divisors2</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b13">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b14"></shadow>
    </value>
    <next>
  <block type="queue_declare" id="b15">
    <field name="NAME">first</field>
    <field name="FUNCTION">queue_in_order</field>
    <value name="DEVICE">
      <shadow type="device_current" id="b16"></shadow>
    </value>
    <next>
  <block type="queue_declare" id="b17">
    <field name="NAME">second</field>
    <field name="FUNCTION">queue_in_order</field>
    <value name="DEVICE">
      <shadow type="device_current" id="b18"></shadow>
    </value>
    <next>
  <block type="loop_count" id="b19">
    <field name="NAME">trial</field>
    <field name="OP">LTE</field>
    <comment>The first trial also pays for building the kernels.</comment>
    <value name="FROM">
      <shadow type="math_number" id="b20">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <value name="TO">
      <shadow type="math_number" id="b21">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b22">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b23">
        <field name="NAME">start</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="clock" id="b24"></block>
        </value>
        <next>
      <block type="queue_use" id="b25">
        <field name="QUEUE">first</field>
        <comment>The two kernels share no array, so the device may run them side by side.</comment>
        <statement name="DO">
          <block type="kernel_launch" id="b26">
            <mutation items="1"></mutation>
            <field name="KERNEL">find_steps</field>
            <field name="FIT">EXACTLY</field>
            <value name="ITEMS">
              <block type="var_get" id="b27">
                <field name="VAR">n</field>
              </block>
            </value>
            <value name="GROUP">
              <shadow type="group_automatic" id="b28"></shadow>
            </value>
            <value name="ARG0">
              <block type="var_get" id="b29">
                <field name="VAR">steps</field>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="queue_use" id="b30">
        <field name="QUEUE">second</field>
        <statement name="DO">
          <block type="kernel_launch" id="b31">
            <mutation items="1"></mutation>
            <field name="KERNEL">find_divisors</field>
            <field name="FIT">EXACTLY</field>
            <value name="ITEMS">
              <block type="var_get" id="b32">
                <field name="VAR">n</field>
              </block>
            </value>
            <value name="GROUP">
              <shadow type="group_automatic" id="b33"></shadow>
            </value>
            <value name="ARG0">
              <block type="var_get" id="b34">
                <field name="VAR">divisors</field>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="var_declare" id="b35">
        <field name="NAME">middle</field>
        <field name="TYPE">auto</field>
        <comment>The clock waits for all queues.</comment>
        <value name="VALUE">
          <block type="clock" id="b36"></block>
        </value>
        <next>
      <block type="kernel_launch" id="b37">
        <mutation items="2"></mutation>
        <field name="KERNEL">find_both</field>
        <field name="FIT">EXACTLY</field>
        <value name="ITEMS">
          <block type="shape_2d" id="b38">
            <value name="ROWS">
              <shadow type="math_number" id="b39">
                <field name="NUM">2</field>
              </shadow>
            </value>
            <value name="COLUMNS">
              <block type="var_get" id="b40">
                <field name="VAR">n</field>
              </block>
            </value>
          </block>
        </value>
        <value name="GROUP">
          <shadow type="group_automatic" id="b41"></shadow>
        </value>
        <value name="ARG0">
          <block type="var_get" id="b42">
            <field name="VAR">steps2</field>
          </block>
        </value>
        <value name="ARG1">
          <block type="var_get" id="b43">
            <field name="VAR">divisors2</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b44">
        <field name="NAME">end</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="clock" id="b45"></block>
        </value>
        <next>
      <block type="print_format" id="b46">
        <mutation items="2"></mutation>
        <field name="FORMAT">Trial %d, two queues: %.2f ms</field>
        <value name="VALUE0">
          <block type="var_get" id="b47">
            <field name="VAR">trial</field>
          </block>
        </value>
        <value name="VALUE1">
          <block type="math_arithmetic" id="b48">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="math_arithmetic" id="b49">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="var_get" id="b50">
                    <field name="VAR">middle</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b51">
                    <field name="VAR">start</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b52">
                <field name="NUM">1000</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="print_format" id="b53">
        <mutation items="2"></mutation>
        <field name="FORMAT">Trial %d, one kernel: %.2f ms</field>
        <value name="VALUE0">
          <block type="var_get" id="b54">
            <field name="VAR">trial</field>
          </block>
        </value>
        <value name="VALUE1">
          <block type="math_arithmetic" id="b55">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="math_arithmetic" id="b56">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="var_get" id="b57">
                    <field name="VAR">end</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b58">
                    <field name="VAR">middle</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b59">
                <field name="NUM">1000</field>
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
        </next>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_compare" id="b60">
    <field name="ACTUAL">steps2</field>
    <field name="EXPECTED">steps</field>
    <value name="TOLERANCE">
      <shadow type="math_number" id="b61">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="array_compare" id="b62">
    <field name="ACTUAL">divisors2</field>
    <field name="EXPECTED">divisors</field>
    <value name="TOLERANCE">
      <shadow type="math_number" id="b63">
        <field name="NUM">0</field>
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
  <block type="kernel_define" id="b64" x="0" y="1760">
    <field name="NAME">find_steps</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b65">
        <field name="NAME">steps</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b66">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b67">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b68">
        <field name="ARRAY">steps</field>
        <value name="INDEX">
          <block type="var_get" id="b69">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="function_call" id="b70">
            <mutation items="1"></mutation>
            <field name="FUNCTION">collatz</field>
            <value name="ARG0">
              <block type="math_arithmetic" id="b71">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b72">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b73">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="kernel_define" id="b74" x="0" y="2090">
    <field name="NAME">find_divisors</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b75">
        <field name="NAME">divisors</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b76">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b77">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b78">
        <field name="ARRAY">divisors</field>
        <value name="INDEX">
          <block type="var_get" id="b79">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="function_call" id="b80">
            <mutation items="1"></mutation>
            <field name="FUNCTION">count_divisors</field>
            <value name="ARG0">
              <block type="math_arithmetic" id="b81">
                <field name="OP">ADD</field>
                <value name="A">
                  <block type="var_get" id="b82">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b83">
                    <field name="NUM">1</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="kernel_define" id="b84" x="0" y="2420">
    <field name="NAME">find_both</field>
    <comment>Both tasks in one launch: a work-item’s row picks its task.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b85">
        <field name="NAME">steps</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b86">
        <field name="NAME">divisors</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b87">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b88">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="logic_switch" id="b89">
        <value name="VALUE">
          <block type="work_item" id="b90">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <statement name="CASES">
          <block type="switch_case" id="b91">
            <field name="END">LEAVE</field>
            <value name="VALUE">
              <shadow type="math_number" id="b92">
                <field name="NUM">0</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="array_set" id="b93">
                <field name="ARRAY">steps</field>
                <value name="INDEX">
                  <block type="var_get" id="b94">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="function_call" id="b95">
                    <mutation items="1"></mutation>
                    <field name="FUNCTION">collatz</field>
                    <value name="ARG0">
                      <block type="math_arithmetic" id="b96">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b97">
                            <field name="VAR">i</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b98">
                            <field name="NUM">1</field>
                          </shadow>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="switch_case" id="b99">
            <field name="END">LEAVE</field>
            <value name="VALUE">
              <shadow type="math_number" id="b100">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="array_set" id="b101">
                <field name="ARRAY">divisors</field>
                <value name="INDEX">
                  <block type="var_get" id="b102">
                    <field name="VAR">i</field>
                  </block>
                </value>
                <value name="VALUE">
                  <block type="function_call" id="b103">
                    <mutation items="1"></mutation>
                    <field name="FUNCTION">count_divisors</field>
                    <value name="ARG0">
                      <block type="math_arithmetic" id="b104">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b105">
                            <field name="VAR">i</field>
                          </block>
                        </value>
                        <value name="B">
                          <shadow type="math_number" id="b106">
                            <field name="NUM">1</field>
                          </shadow>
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
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b107" x="0" y="3140">
    <field name="NAME">collatz</field>
    <field name="TYPE">int</field>
    <comment>How many steps of “halve, or triple and add 1” lead to 1.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b108">
        <field name="NAME">first</field>
        <field name="TYPE">int</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b109">
        <field name="NAME">x</field>
        <field name="TYPE">long</field>
        <value name="VALUE">
          <block type="var_get" id="b110">
            <field name="VAR">first</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b111">
        <field name="NAME">count</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b112">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="controls_whileUntil" id="b113">
        <field name="MODE">WHILE</field>
        <value name="BOOL">
          <block type="logic_compare" id="b114">
            <field name="OP">GT</field>
            <value name="A">
              <block type="var_get" id="b115">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b116">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="controls_if" id="b117">
            <mutation elseif="0" else="1"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b118">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="math_modulo" id="b119">
                    <value name="DIVIDEND">
                      <block type="var_get" id="b120">
                        <field name="VAR">x</field>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <shadow type="math_number" id="b121">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b122">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="var_set" id="b123">
                <field name="VAR">x</field>
                <value name="VALUE">
                  <block type="math_quotient" id="b124">
                    <value name="DIVIDEND">
                      <block type="var_get" id="b125">
                        <field name="VAR">x</field>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <shadow type="math_number" id="b126">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <statement name="ELSE">
              <block type="var_set" id="b127">
                <field name="VAR">x</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b128">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b129">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <shadow type="math_number" id="b130">
                            <field name="NUM">3</field>
                          </shadow>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b131">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b132">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
            <next>
          <block type="var_change" id="b133">
            <field name="VAR">count</field>
            <value name="DELTA">
              <shadow type="math_number" id="b134">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="function_return" id="b135">
        <value name="VALUE">
          <block type="var_get" id="b136">
            <field name="VAR">count</field>
          </block>
        </value>
      </block>
        </next>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b137" x="0" y="3920">
    <field name="NAME">count_divisors</field>
    <field name="TYPE">int</field>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b138">
        <field name="NAME">x</field>
        <field name="TYPE">int</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b139">
        <field name="NAME">count</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b140">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_for" id="b141">
        <field name="NAME">d</field>
        <comment>Divisors come in pairs, except the root of a square.</comment>
        <value name="FIRST">
          <shadow type="math_number" id="b142">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <value name="CONDITION">
          <block type="logic_compare" id="b143">
            <field name="OP">LTE</field>
            <value name="A">
              <block type="var_get" id="b144">
                <field name="VAR">d</field>
              </block>
            </value>
            <value name="B">
              <block type="math_quotient" id="b145">
                <value name="DIVIDEND">
                  <block type="var_get" id="b146">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="DIVISOR">
                  <block type="var_get" id="b147">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <value name="NEXT">
          <block type="math_arithmetic" id="b148">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b149">
                <field name="VAR">d</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b150">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
        <statement name="DO">
          <block type="controls_if" id="b151">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b152">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="math_modulo" id="b153">
                    <value name="DIVIDEND">
                      <block type="var_get" id="b154">
                        <field name="VAR">x</field>
                      </block>
                    </value>
                    <value name="DIVISOR">
                      <block type="var_get" id="b155">
                        <field name="VAR">d</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b156">
                    <field name="NUM">0</field>
                  </shadow>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="var_change" id="b157">
                <field name="VAR">count</field>
                <value name="DELTA">
                  <block type="logic_ternary" id="b158">
                    <value name="IF">
                      <block type="logic_compare" id="b159">
                        <field name="OP">EQ</field>
                        <value name="A">
                          <block type="math_arithmetic" id="b160">
                            <field name="OP">MULTIPLY</field>
                            <value name="A">
                              <block type="var_get" id="b161">
                                <field name="VAR">d</field>
                              </block>
                            </value>
                            <value name="B">
                              <block type="var_get" id="b162">
                                <field name="VAR">d</field>
                              </block>
                            </value>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b163">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="THEN">
                      <shadow type="math_number" id="b164">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                    <value name="ELSE">
                      <shadow type="math_number" id="b165">
                        <field name="NUM">2</field>
                      </shadow>
                    </value>
                  </block>
                </value>
              </block>
            </statement>
          </block>
        </statement>
        <next>
      <block type="function_return" id="b166">
        <value name="VALUE">
          <block type="var_get" id="b167">
            <field name="VAR">count</field>
          </block>
        </value>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
</xml>
