<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">seed</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">array</field>
    <field name="NAME">values</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b4">
        <field name="NUM">67</field>
      </shadow>
    </value>
    <value name="FILL">
      <block type="fill_formula" id="b5">
        <field name="I">i</field>
        <value name="VALUE">
          <block type="var_get" id="b6">
            <field name="VAR">i</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b7">
    <field name="ROLE">array</field>
    <field name="NAME">results</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b8">
        <field name="NUM">67</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b9"></shadow>
    </value>
    <next>
  <block type="parallel_for" id="b10">
    <field name="I">i</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b11">
        <field name="NUM">67</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="array_set" id="b12">
        <field name="ARRAY">results</field>
        <value name="INDEX">
          <block type="var_get" id="b13">
            <field name="VAR">i</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b14">
            <field name="OP">ADD</field>
            <value name="A">
              <block type="math_arithmetic" id="b15">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="array_get" id="b16">
                    <field name="ARRAY">values</field>
                    <value name="INDEX">
                      <block type="var_get" id="b17">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b18">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b19">
                <field name="VAR">seed</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="loop_count" id="b20">
    <field name="NAME">i</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b21">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <shadow type="math_number" id="b22">
        <field name="NUM">67</field>
      </shadow>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b23">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="text_print" id="b24">
        <value name="TEXT">
          <block type="array_get" id="b25">
            <field name="ARRAY">results</field>
            <value name="INDEX">
              <block type="var_get" id="b26">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="parameter_declare" id="b27">
    <field name="NAME">racers</field>
    <field name="TYPE">int</field>
    <value name="VALUE">
      <shadow type="math_number" id="b28">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="parallel_for" id="b29">
    <field name="I">i</field>
    <value name="SHAPE">
      <block type="var_get" id="b30">
        <field name="VAR">racers</field>
      </block>
    </value>
    <statement name="DO">
      <block type="array_set" id="b31">
        <field name="ARRAY">results</field>
        <value name="INDEX">
          <block type="math_modulo" id="b32">
            <value name="DIVIDEND">
              <block type="array_get" id="b33">
                <field name="ARRAY">values</field>
                <value name="INDEX">
                  <block type="var_get" id="b34">
                    <field name="VAR">i</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b35">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b36">
            <field name="VAR">i</field>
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
</xml>
