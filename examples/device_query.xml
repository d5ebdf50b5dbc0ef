<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="loop_count" id="b1" x="0" y="0">
    <field name="NAME">p</field>
    <field name="OP">LT</field>
    <comment>A platform is one vendor’s driver.</comment>
    <value name="FROM">
      <shadow type="math_number" id="b2">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="device_count" id="b3">
        <field name="FUNCTION">platform_count</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b4">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="text_print" id="b5">
        <value name="TEXT">
          <block type="text_join" id="b6">
            <mutation items="4"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b7">
                <field name="TEXT">Platform </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="var_get" id="b8">
                <field name="VAR">p</field>
              </block>
            </value>
            <value name="ADD2">
              <shadow type="text" id="b9">
                <field name="TEXT">: </field>
              </shadow>
            </value>
            <value name="ADD3">
              <block type="platform_text" id="b10">
                <field name="PROPERTY">CL_PLATFORM_NAME</field>
                <value name="PLATFORM">
                  <block type="var_get" id="b11">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b12">
        <value name="TEXT">
          <block type="text_join" id="b13">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b14">
                <field name="TEXT">  Version: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="platform_text" id="b15">
                <field name="PROPERTY">CL_PLATFORM_VERSION</field>
                <value name="PLATFORM">
                  <block type="var_get" id="b16">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="loop_count" id="b17">
        <field name="NAME">d</field>
        <field name="OP">LT</field>
        <comment>Devices are numbered across all platforms.</comment>
        <value name="FROM">
          <shadow type="math_number" id="b18">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="device_count" id="b19">
            <field name="FUNCTION">device_count</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b20">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="controls_if" id="b21">
            <mutation elseif="0" else="0"></mutation>
            <value name="IF0">
              <block type="logic_compare" id="b22">
                <field name="OP">EQ</field>
                <value name="A">
                  <block type="device_platform" id="b23">
                    <value name="DEVICE">
                      <block type="var_get" id="b24">
                        <field name="VAR">d</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b25">
                    <field name="VAR">p</field>
                  </block>
                </value>
              </block>
            </value>
            <statement name="DO0">
              <block type="function_do" id="b26">
                <mutation items="1"></mutation>
                <field name="FUNCTION">describe</field>
                <value name="ARG0">
                  <block type="var_get" id="b27">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </statement>
          </block>
        </statement>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="text_print" id="b28">
    <value name="TEXT">
      <block type="text_join" id="b29">
        <mutation items="2"></mutation>
        <value name="ADD0">
          <shadow type="text" id="b30">
            <field name="TEXT">In use: device </field>
          </shadow>
        </value>
        <value name="ADD1">
          <shadow type="device_current" id="b31"></shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="text_print" id="b32">
    <comment>A kernel may allow less than its device does.</comment>
    <value name="TEXT">
      <block type="text_join" id="b33">
        <mutation items="2"></mutation>
        <value name="ADD0">
          <shadow type="text" id="b34">
            <field name="TEXT">Largest group for “clear”: </field>
          </shadow>
        </value>
        <value name="ADD1">
          <block type="kernel_limit" id="b35">
            <field name="PROPERTY">CL_KERNEL_WORK_GROUP_SIZE</field>
            <field name="KERNEL">clear</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="text_print" id="b36">
    <value name="TEXT">
      <block type="text_join" id="b37">
        <mutation items="2"></mutation>
        <value name="ADD0">
          <shadow type="text" id="b38">
            <field name="TEXT">Best in multiples of: </field>
          </shadow>
        </value>
        <value name="ADD1">
          <block type="kernel_limit" id="b39">
            <field name="PROPERTY">CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE</field>
            <field name="KERNEL">clear</field>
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
  <block type="function_define" id="b40" x="0" y="690">
    <field name="NAME">describe</field>
    <field name="TYPE">void</field>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b41">
        <field name="NAME">d</field>
        <field name="TYPE">int</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="text_print" id="b42">
        <value name="TEXT">
          <block type="text_join" id="b43">
            <mutation items="4"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b44">
                <field name="TEXT">  Device </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="var_get" id="b45">
                <field name="VAR">d</field>
              </block>
            </value>
            <value name="ADD2">
              <shadow type="text" id="b46">
                <field name="TEXT">: </field>
              </shadow>
            </value>
            <value name="ADD3">
              <block type="device_text" id="b47">
                <field name="PROPERTY">CL_DEVICE_NAME</field>
                <value name="DEVICE">
                  <block type="var_get" id="b48">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b49">
        <value name="TEXT">
          <block type="text_join" id="b50">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b51">
                <field name="TEXT">    Type: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_text" id="b52">
                <field name="PROPERTY">CL_DEVICE_TYPE</field>
                <value name="DEVICE">
                  <block type="var_get" id="b53">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b54">
        <comment>Each runs whole work-groups. CUDA calls them multiprocessors.</comment>
        <value name="TEXT">
          <block type="text_join" id="b55">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b56">
                <field name="TEXT">    Compute units: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_number" id="b57">
                <field name="PROPERTY">CL_DEVICE_MAX_COMPUTE_UNITS</field>
                <value name="DEVICE">
                  <block type="var_get" id="b58">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b59">
        <value name="TEXT">
          <block type="text_join" id="b60">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b61">
                <field name="TEXT">    Global memory, MiB: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="math_quotient" id="b62">
                <value name="DIVIDEND">
                  <block type="device_memory" id="b63">
                    <field name="PROPERTY">CL_DEVICE_GLOBAL_MEM_SIZE</field>
                    <value name="DEVICE">
                      <block type="var_get" id="b64">
                        <field name="VAR">d</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b65">
                    <field name="NUM">1048576</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b66">
        <value name="TEXT">
          <block type="text_join" id="b67">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b68">
                <field name="TEXT">    Local memory, KiB: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="math_quotient" id="b69">
                <value name="DIVIDEND">
                  <block type="device_memory" id="b70">
                    <field name="PROPERTY">CL_DEVICE_LOCAL_MEM_SIZE</field>
                    <value name="DEVICE">
                      <block type="var_get" id="b71">
                        <field name="VAR">d</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b72">
                    <field name="NUM">1024</field>
                  </shadow>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b73">
        <value name="TEXT">
          <block type="text_join" id="b74">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b75">
                <field name="TEXT">    Largest group: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_number" id="b76">
                <field name="PROPERTY">CL_DEVICE_MAX_WORK_GROUP_SIZE</field>
                <value name="DEVICE">
                  <block type="var_get" id="b77">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b78">
        <value name="TEXT">
          <block type="text_join" id="b79">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b80">
                <field name="TEXT">    Largest along x: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_group_limit" id="b81">
                <field name="DIMENSION">0</field>
                <value name="DEVICE">
                  <block type="var_get" id="b82">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b83">
        <value name="TEXT">
          <block type="text_join" id="b84">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b85">
                <field name="TEXT">    Images: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_feature" id="b86">
                <field name="PROPERTY">CL_DEVICE_IMAGE_SUPPORT</field>
                <value name="DEVICE">
                  <block type="var_get" id="b87">
                    <field name="VAR">d</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="text_print" id="b88">
        <value name="TEXT">
          <block type="text_join" id="b89">
            <mutation items="2"></mutation>
            <value name="ADD0">
              <shadow type="text" id="b90">
                <field name="TEXT">    Doubles: </field>
              </shadow>
            </value>
            <value name="ADD1">
              <block type="device_extension" id="b91">
                <value name="DEVICE">
                  <block type="var_get" id="b92">
                    <field name="VAR">d</field>
                  </block>
                </value>
                <value name="NAME">
                  <shadow type="text" id="b93">
                    <field name="TEXT">cl_khr_fp64</field>
                  </shadow>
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
        </next>
      </block>
        </next>
      </block>
    </statement>
  </block>
  <block type="kernel_define" id="b94" x="0" y="1510">
    <field name="NAME">clear</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b95">
        <field name="NAME">data</field>
        <field name="RANK">1</field>
        <field name="TYPE">float</field>
      </block>
    </statement>
    <statement name="BODY">
      <block type="array_set" id="b96">
        <field name="ARRAY">data</field>
        <value name="INDEX">
          <block type="work_item" id="b97">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <value name="VALUE">
          <shadow type="math_number" id="b98">
            <field name="NUM">0</field>
          </shadow>
        </value>
      </block>
    </statement>
  </block>
</xml>
