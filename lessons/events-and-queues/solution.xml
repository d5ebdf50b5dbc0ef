<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">6</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b5">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b6">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b7">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b8">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b10">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b11">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b12">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b13">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b14">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b15">
    <field name="ROLE">array</field>
    <field name="NAME">a2</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b16">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b17"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b18">
    <field name="ROLE">array</field>
    <field name="NAME">b2</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b19">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b20"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b21">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b22">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b23"></shadow>
    </value>
    <next>
  <block type="queue_declare" id="b24">
    <field name="NAME">first</field>
    <field name="FUNCTION">queue_in_order</field>
    <value name="DEVICE">
      <shadow type="device_current" id="b25"></shadow>
    </value>
    <next>
  <block type="queue_declare" id="b26">
    <field name="NAME">second</field>
    <field name="FUNCTION">queue_in_order</field>
    <value name="DEVICE">
      <shadow type="device_current" id="b27"></shadow>
    </value>
    <next>
  <block type="event_declare" id="b28">
    <field name="NAME">ready</field>
    <next>
  <block type="queue_use" id="b29">
    <field name="QUEUE">first</field>
    <statement name="DO">
      <block type="event_record" id="b30">
        <field name="EVENT">ready</field>
        <statement name="DO">
          <block type="kernel_launch" id="b31">
            <mutation items="2"></mutation>
            <field name="KERNEL">square</field>
            <field name="FIT">EXACTLY</field>
            <value name="ITEMS">
              <block type="array_size" id="b32">
                <field name="QUERY">length</field>
                <field name="ARRAY">a</field>
              </block>
            </value>
            <value name="GROUP">
              <shadow type="group_automatic" id="b33"></shadow>
            </value>
            <value name="ARG0">
              <shadow type="var_get" id="b34">
                <field name="VAR">a</field>
              </shadow>
            </value>
            <value name="ARG1">
              <shadow type="var_get" id="b35">
                <field name="VAR">a2</field>
              </shadow>
            </value>
          </block>
        </statement>
      </block>
    </statement>
    <next>
  <block type="queue_use" id="b36">
    <field name="QUEUE">second</field>
    <statement name="DO">
      <block type="kernel_launch" id="b37">
        <mutation items="2"></mutation>
        <field name="KERNEL">square</field>
        <field name="FIT">EXACTLY</field>
        <value name="ITEMS">
          <block type="array_size" id="b38">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="GROUP">
          <shadow type="group_automatic" id="b39"></shadow>
        </value>
        <value name="ARG0">
          <shadow type="var_get" id="b40">
            <field name="VAR">b</field>
          </shadow>
        </value>
        <value name="ARG1">
          <shadow type="var_get" id="b41">
            <field name="VAR">b2</field>
          </shadow>
        </value>
        <next>
      <block type="event_wait" id="b42">
        <field name="FUNCTION">hold_queue</field>
        <field name="EVENT">ready</field>
        <next>
      <block type="kernel_launch" id="b43">
        <mutation items="3"></mutation>
        <field name="KERNEL">add</field>
        <field name="FIT">EXACTLY</field>
        <value name="ITEMS">
          <block type="array_size" id="b44">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="GROUP">
          <shadow type="group_automatic" id="b45"></shadow>
        </value>
        <value name="ARG0">
          <shadow type="var_get" id="b46">
            <field name="VAR">a2</field>
          </shadow>
        </value>
        <value name="ARG1">
          <shadow type="var_get" id="b47">
            <field name="VAR">b2</field>
          </shadow>
        </value>
        <value name="ARG2">
          <shadow type="var_get" id="b48">
            <field name="VAR">c</field>
          </shadow>
        </value>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b49">
    <mutation items="3"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b50">
        <field name="ARRAY">a2</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b51">
        <field name="ARRAY">b2</field>
      </shadow>
    </value>
    <value name="ARRAY2">
      <shadow type="array_whole" id="b52">
        <field name="ARRAY">c</field>
      </shadow>
    </value>
    <next>
  <block type="print_format" id="b53">
    <mutation items="1"></mutation>
    <field name="FORMAT">ready: %.3f ms</field>
    <value name="VALUE0">
      <block type="event_time" id="b54">
        <field name="EVENT">ready</field>
        <field name="FUNCTION">event_elapsed_ms</field>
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
  <block type="kernel_define" id="b55" x="0" y="1730">
    <field name="NAME">square</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b56">
        <field name="NAME">x</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b57">
        <field name="NAME">y</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b58">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b59">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b60">
        <field name="ARRAY">y</field>
        <value name="INDEX">
          <block type="var_get" id="b61">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b62">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="array_get" id="b63">
                <field name="ARRAY">x</field>
                <value name="INDEX">
                  <block type="var_get" id="b64">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="array_get" id="b65">
                <field name="ARRAY">x</field>
                <value name="INDEX">
                  <block type="var_get" id="b66">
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
    </statement>
  </block>
  <block type="kernel_define" id="b67" x="0" y="2110">
    <field name="NAME">add</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b68">
        <field name="NAME">x</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b69">
        <field name="NAME">y</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b70">
        <field name="NAME">z</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b71">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b72">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set" id="b73">
        <field name="ARRAY">z</field>
        <value name="INDEX">
          <block type="var_get" id="b74">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b75">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="array_get" id="b76">
                <field name="ARRAY">x</field>
                <value name="INDEX">
                  <block type="var_get" id="b77">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="array_get" id="b78">
                <field name="ARRAY">y</field>
                <value name="INDEX">
                  <block type="var_get" id="b79">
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
    </statement>
  </block>
</xml>
