<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">rows</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">3</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b3">
    <field name="NAME">inner</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">5</field>
      </shadow>
    </value>
    <next>
  <block type="parameter_declare" id="b5">
    <field name="NAME">cols</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b6">
        <field name="NUM">4</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b7">
    <field name="ROLE">input</field>
    <field name="NAME">a</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b8">
        <value name="ROWS">
          <block type="var_get" id="b9">
            <field name="VAR">rows</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b10">
            <field name="VAR">inner</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b11">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b12">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="var_get" id="b13">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b14">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b15">
    <field name="ROLE">input</field>
    <field name="NAME">b</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b16">
        <value name="ROWS">
          <block type="var_get" id="b17">
            <field name="VAR">inner</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="var_get" id="b18">
            <field name="VAR">cols</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b19">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="math_arithmetic" id="b20">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="var_get" id="b21">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b22">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="require" id="b23">
    <value name="CONDITION">
      <block type="logic_compare" id="b24">
        <field name="OP">EQ</field>
        <value name="A">
          <block type="array_size" id="b25">
            <field name="QUERY">columns</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="B">
          <block type="array_size" id="b26">
            <field name="QUERY">rows</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="MESSAGE">
      <shadow type="text" id="b27">
        <field name="TEXT">a must have as many columns as b has rows.</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b28">
    <field name="ROLE">array</field>
    <field name="NAME">c</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_2d" id="b29">
        <value name="ROWS">
          <block type="array_size" id="b30">
            <field name="QUERY">rows</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="COLUMNS">
          <block type="array_size" id="b31">
            <field name="QUERY">columns</field>
            <field name="ARRAY">b</field>
          </block>
        </value>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b32"></shadow>
    </value>
    <next>
  <block type="parallel_for_2d" id="b33">
    <field name="ROW">row</field>
    <field name="COLUMN">col</field>
    <comment>Each work-item multiplies one row of a by one column of b.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b34">
        <field name="ARRAY">c</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b35">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b36">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b37">
        <field name="NAME">k</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <shadow type="math_number" id="b38">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="TO">
          <block type="array_size" id="b39">
            <field name="QUERY">columns</field>
            <field name="ARRAY">a</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b40">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_change" id="b41">
            <field name="VAR">sum</field>
            <value name="DELTA">
              <block type="math_arithmetic" id="b42">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="array_get_2d" id="b43">
                    <field name="ARRAY">a</field>
                    <value name="ROW">
                      <block type="var_get" id="b44">
                        <field name="VAR">row</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b45">
                        <field name="VAR">k</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="array_get_2d" id="b46">
                    <field name="ARRAY">b</field>
                    <value name="ROW">
                      <block type="var_get" id="b47">
                        <field name="VAR">k</field>
                      </block>
                    </value>
                    <value name="COLUMN">
                      <block type="var_get" id="b48">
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
      <block type="array_set_2d" id="b49">
        <field name="ARRAY">c</field>
        <value name="ROW">
          <block type="var_get" id="b50">
            <field name="VAR">row</field>
          </block>
        </value>
        <value name="COLUMN">
          <block type="var_get" id="b51">
            <field name="VAR">col</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b52">
            <field name="VAR">sum</field>
          </block>
        </value>
      </block>
        </next>
      </block>
        </next>
      </block>
    </statement>
    <next>
  <block type="array_print" id="b53">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b54">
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
