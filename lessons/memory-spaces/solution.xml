<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="kernel_define" id="b1" x="0" y="0">
    <field name="NAME">sum_columns</field>
    <statement name="PARAMETERS">
      <block type="kernel_array_parameter" id="b2">
        <field name="NAME">a</field>
        <field name="RANK">2</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_array_parameter" id="b3">
        <field name="NAME">sums</field>
        <field name="RANK">1</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b4">
        <field name="NAME">col</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="work_item" id="b5">
            <field name="FUNCTION">get_global_id</field>
            <field name="DIMENSION">0</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b6">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b7">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b8">
        <field name="NAME">row</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b9">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="array_size" id="b10">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b11">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_change" id="b12">
            <field name="VAR">sum</field>
            <value name="DELTA">
              <block type="array_get_2d" id="b13">
                <field name="ARRAY">a</field>
                <value name="ROW">
                  <block type="var_get" id="b14">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b15">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </statement>
        <next>
      <block type="array_set" id="b16">
        <field name="ARRAY">sums</field>
        <value name="INDEX">
          <block type="var_get" id="b17">
            <field name="VAR">col</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b18">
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
  <block type="parameter_declare" id="b19" x="0" y="610">
    <field name="NAME">rows</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b20">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b21">
    <field name="NAME">cols</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b22">
        <field name="NUM">5</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b23">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b24">
        <value name="ROWS">
          <block type="var_get" id="b25">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b26">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b27">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b28">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b29">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b30">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b31">
    <field name="ROLE">array</field>
    <field name="NAME">sums</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="array_size" id="b32">
        <field name="QUERY">columns</field>
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b33"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b34">
    <mutation items="2"></mutation>
    <field name="KERNEL">sum_columns</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="array_size" id="b35">
        <field name="QUERY">length</field>
        <field name="ARRAY">sums</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b36"></shadow>
    </value>
    <value name="ARG0">
      <shadow type="var_get" id="b37">
        <field name="VAR">a</field>
      </shadow>
    </value>
    <value name="ARG1">
      <shadow type="var_get" id="b38">
        <field name="VAR">sums</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b39">
    <mutation items="2"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b40">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b41">
        <field name="ARRAY">sums</field>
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
</xml>
