<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">add_left</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">before</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">after</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_value_parameter" id="b4">
        <field name="NAME">step</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b5">
        <field name="NAME">i</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b6">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b7">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="array_get" id="b8">
            <field name="ARRAY">before</field>
            <value name="INDEX">
              <block type="var_get" id="b9">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="controls_if" id="b10">
        <mutation elseif="0" else="0"></mutation>
        <value name="IF0">
          <block type="logic_compare" id="b11">
            <field name="OP">GTE</field>
            <value name="A">
              <block type="var_get" id="b12">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b13">
                <field name="VAR">step</field>
              </block>
            </value>
          </block>
        </value>
        <statement name="DO0">
          <block type="var_change" id="b14">
            <field name="VAR">sum</field>
            <value name="DELTA">
              <block type="array_get" id="b15">
                <field name="ARRAY">before</field>
                <value name="INDEX">
                  <block type="math_arithmetic" id="b16">
                    <field name="OP">MINUS</field>
                    <value name="A">
                      <block type="var_get" id="b17">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b18">
                        <field name="VAR">step</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="array_set" id="b19">
        <field name="ARRAY">after</field>
        <value name="INDEX">
          <block type="var_get" id="b20">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b21">
            <field name="VAR">sum</field>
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
  <block type="parameter_declare" id="b22" x="0" y="700">
    <field name="NAME">n</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b23">
        <field name="NUM">8</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b24">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b25">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b26">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b27">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b28">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b29">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b30">
    <field name="ROLE">array</field>
    <field name="NAME">sums</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b31">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b32"></shadow>
    </value>
    <next>
  <block type="array_declare" id="b33">
    <field name="ROLE">array</field>
    <field name="NAME">spare</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b34">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b35"></shadow>
    </value>
    <next>
  <block type="array_print" id="b36">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b37">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b38">
    <mutation items="3"></mutation>
    <field name="KERNEL">add_left</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b39">
        <field name="QUERY">length</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b40"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b41">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b42">
        <field name="VAR">sums</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="math_number" id="b43">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b44">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b45">
        <field name="ARRAY">sums</field>
      </shadow>
    </value>
    <next>
  <block type="loop_for" id="b46">
    <field name="NAME">step</field>
    <value name="FIRST">
      <shadow type="math_number" id="b47">
        <field name="NUM">2</field>
      </shadow>
    </value>
    <value name="CONDITION">
      <block type="logic_compare" id="b48">
        <field name="OP">LT</field>
        <value name="A">
          <block type="var_get" id="b49">
            <field name="VAR">step</field>
          </block>
        </value>
        <value name="B">
          <block type="array_size" id="b50">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
      </block>
    </value>
    <value name="NEXT">
      <block type="math_arithmetic" id="b51">
        <field name="OP">MULTIPLY</field>
        <value name="A">
          <block type="var_get" id="b52">
            <field name="VAR">step</field>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b53">
            <field name="NUM">2</field>
          </shadow>
        </value>
      </block>
    </value>
    <statement name="DO">
      <block type="kernel_launch" id="b54">
        <mutation items="3"></mutation>
        <field name="KERNEL">add_left</field>
        <field name="FIT">EXACTLY</field>
        <value name="ITEMS">
          <block type="array_size" id="b55">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="GROUP">
          <shadow type="group_automatic" id="b56"></shadow>
        </value>
        <value name="ARG0">
          <shadow type="var_get" id="b57">
            <field name="VAR">sums</field>
          </shadow>
        </value>
        <value name="ARG1">
          <shadow type="var_get" id="b58">
            <field name="VAR">spare</field>
          </shadow>
        </value>
        <value name="ARG2">
          <shadow type="var_get" id="b59">
            <field name="VAR">step</field>
          </shadow>
        </value>
        <next>
      <block type="array_swap" id="b60">
        <field name="A">sums</field>
        <field name="B">spare</field>
        <next>
      <block type="array_print" id="b61">
        <mutation items="1"></mutation>
        <value name="ARRAY0">
          <shadow type="array_whole" id="b62">
            <field name="ARRAY">sums</field>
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
