<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">slices</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">1000000</field>
      </shadow>
    </value>
    <next>
  <block type="constant_declare" id="b3">
    <field name="NAME">WORKERS</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b4">
        <field name="NUM">1000</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b5">
    <field name="ROLE">array</field>
    <field name="NAME">parts</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b6">
        <field name="VAR">WORKERS</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b7"></shadow>
    </value>
    <next>
  <block type="parallel_for" id="b8">
    <field name="I">worker</field>
    <comment>Pi is the area under 4 / (1 + x * x) from 0 to 1. The workers share its slices.</comment>
    <value name="SHAPE">
      <shadow type="array_whole" id="b9">
        <field name="ARRAY">parts</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_declare" id="b10">
        <field name="NAME">sum</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <shadow type="math_number" id="b11">
            <field name="NUM">0.0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b12">
        <field name="NAME">i</field>
        <field name="OP">LT</field>
        <value name="FROM">
          <block type="var_get" id="b13">
            <field name="VAR">worker</field>
          </block>
        </value>
        <value name="TO">
          <block type="var_get" id="b14">
            <field name="VAR">slices</field>
          </block>
        </value>
        <value name="BY">
          <block type="var_get" id="b15">
            <field name="VAR">WORKERS</field>
          </block>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b16">
            <field name="NAME">x</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="math_arithmetic" id="b17">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <block type="math_arithmetic" id="b18">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b19">
                        <field name="VAR">i</field>
                      </block>
                    </value>
                    <value name="B">
                      <shadow type="math_number" id="b20">
                        <field name="NUM">0.5</field>
                      </shadow>
                    </value>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b21">
                    <field name="VAR">slices</field>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="var_change" id="b22">
            <field name="VAR">sum</field>
            <value name="DELTA">
              <block type="math_arithmetic" id="b23">
                <field name="OP">DIVIDE</field>
                <value name="A">
                  <shadow type="math_number" id="b24">
                    <field name="NUM">4</field>
                  </shadow>
                </value>
                <value name="B">
                  <block type="math_arithmetic" id="b25">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <shadow type="math_number" id="b26">
                        <field name="NUM">1</field>
                      </shadow>
                    </value>
                    <value name="B">
                      <block type="math_arithmetic" id="b27">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b28">
                            <field name="VAR">x</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b29">
                            <field name="VAR">x</field>
                          </block>
                        </value>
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
        <next>
      <block type="array_set" id="b30">
        <field name="ARRAY">parts</field>
        <value name="INDEX">
          <block type="var_get" id="b31">
            <field name="VAR">worker</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b32">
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
  <block type="var_declare" id="b33">
    <field name="NAME">total</field>
    <field name="TYPE">double</field>
    <comment>The host adds the workers' parts.</comment>
    <value name="VALUE">
      <shadow type="math_number" id="b34">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="loop_count" id="b35">
    <field name="NAME">i</field>
    <field name="OP">LT</field>
    <value name="FROM">
      <shadow type="math_number" id="b36">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <value name="TO">
      <block type="var_get" id="b37">
        <field name="VAR">WORKERS</field>
      </block>
    </value>
    <value name="BY">
      <shadow type="math_number" id="b38">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <statement name="DO">
      <block type="var_change" id="b39">
        <field name="VAR">total</field>
        <value name="DELTA">
          <block type="array_get" id="b40">
            <field name="ARRAY">parts</field>
            <value name="INDEX">
              <block type="var_get" id="b41">
                <field name="VAR">i</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </statement>
    <next>
  <block type="print_format" id="b42">
    <mutation items="1"></mutation>
    <field name="FORMAT">pi is about %.5f</field>
    <value name="VALUE0">
      <block type="math_arithmetic" id="b43">
        <field name="OP">DIVIDE</field>
        <value name="A">
          <block type="var_get" id="b44">
            <field name="VAR">total</field>
          </block>
        </value>
        <value name="B">
          <block type="var_get" id="b45">
            <field name="VAR">slices</field>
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
</xml>
