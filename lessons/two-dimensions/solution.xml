<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">multiply</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">b</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b4">
        <field name="NAME">table</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b5">
        <field name="NAME">row</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b6">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">1</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b7">
        <field name="NAME">col</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b8">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="array_set_2d" id="b9">
        <field name="ARRAY">table</field>
        <value name="ROW">
          <block type="var_get" id="b10">
            <field name="VAR">row</field>
          </block>
        </value>
        <value name="COLUMN">
          <block type="var_get" id="b11">
            <field name="VAR">col</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b12">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="array_get" id="b13">
                <field name="ARRAY">a</field>
                <value name="INDEX">
                  <block type="var_get" id="b14">
                    <field name="VAR">row</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="array_get" id="b15">
                <field name="ARRAY">b</field>
                <value name="INDEX">
                  <block type="var_get" id="b16">
                    <field name="VAR">col</field>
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
  </block>
  <block type="parameter_declare" id="b17" x="0" y="590">
    <field name="NAME">rows</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b18">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b19">
    <field name="NAME">cols</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b20">
        <field name="NUM">5</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b21">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b22">
        <field name="VAR">rows</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b23">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b24">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b25">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b26">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b27">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="var_get" id="b28">
        <field name="VAR">cols</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b29">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b30">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b31">
                <field name="VAR">i</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b32">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b33">
    <field name="ROLE">array</field>
    <field name="NAME">table</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b34">
        <value name="ROWS">
          <block type="array_size" id="b35">
            <field name="QUERY">length</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="array_size" id="b36">
            <field name="QUERY">length</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b37"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b38">
    <mutation items="3"></mutation>
    <field name="KERNEL">multiply</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="shape_of" id="b39">
        <field name="ARRAY">table</field>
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
        <field name="VAR">b</field>
      </shadow>
    </value>
    <value name="ARG2">
      <shadow type="var_get" id="b43">
        <field name="VAR">table</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b44">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b45">
        <field name="ARRAY">table</field>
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
