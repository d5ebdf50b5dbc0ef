<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="device_use" id="b1" x="0" y="0">
    <field name="DEVICE">any</field>
    <next>
  <block type="parameter_declare" id="b2">
    <field name="NAME">rows</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b3">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b4">
    <field name="NAME">cols</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b5">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b6">
    <field name="NAME">seed</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b7">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b8">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">int</field>
    <comment>Two random matrices, made on the device.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b9">
        <value name="ROWS">
          <block type="var_get" id="b10">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b11">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b12">
        <value name="LOW">
          <shadow type="math_number" id="b13">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b14">
            <field name="NUM">99</field>
          </shadow>
        </value>
        <value name="SEED">
          <block type="var_get" id="b15">
            <field name="VAR">seed</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b16">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b17">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b18">
        <value name="LOW">
          <shadow type="math_number" id="b19">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b20">
            <field name="NUM">99</field>
          </shadow>
        </value>
        <value name="SEED">
          <block type="math_arithmetic" id="b21">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b22">
                <field name="VAR">seed</field>
              </block>
            </value>
            <value name="B">
              <shadow type="math_number" id="b23">
                <field name="NUM">1</field>
              </shadow>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b24">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <block type="shape_of" id="b25">
        <field name="ARRAY">a</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b26"></shadow>
    </value>
    <next>
  <block type="parallel_for_2d" id="b27">
    <field name="ROW">row</field>
    <field name="COLUMN">col</field>
    <comment>Each work-item adds one pair of elements.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b28">
        <field name="ARRAY">c</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="array_set_2d" id="b29">
        <field name="ARRAY">c</field>
        <value name="ROW">
          <block type="var_get" id="b30">
            <field name="VAR">row</field>
          </block>
        </value>
        <value name="COLUMN">
          <block type="var_get" id="b31">
            <field name="VAR">col</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b32">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="array_get_2d" id="b33">
                <field name="ARRAY">a</field>
                <value name="ROW">
                  <block type="var_get" id="b34">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b35">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="array_get_2d" id="b36">
                <field name="ARRAY">b</field>
                <value name="ROW">
                  <block type="var_get" id="b37">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="COLUMN">
                  <block type="var_get" id="b38">
                    <field name="VAR">col</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b39">
    <mutation items="3"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b40">
        <field name="ARRAY">a</field>
      </shadow>
    </value>
    <value name="ARRAY1">
      <shadow type="array_whole" id="b41">
        <field name="ARRAY">b</field>
      </shadow>
    </value>
    <value name="ARRAY2">
      <shadow type="array_whole" id="b42">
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
</xml>
