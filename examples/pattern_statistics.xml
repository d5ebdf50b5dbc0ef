<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="parameter_declare" id="b1" x="0" y="0">
    <field name="NAME">n</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">1000</field>
      </shadow>
    </value>
    <next>
  <block type="array_declare" id="b3">
    <field name="ROLE">input</field>
    <field name="NAME">values</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="var_get" id="b4">
        <field name="VAR">n</field>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_random" id="b5">
        <value name="LOW">
          <shadow type="math_number" id="b6">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <value name="HIGH">
          <shadow type="math_number" id="b7">
            <field name="NUM">10</field>
          </shadow>
        </value>
        <value name="SEED">
          <shadow type="math_number" id="b8">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="var_declare" id="b9">
    <field name="NAME">mean</field>
    <field name="TYPE">float</field>
    <value name="VALUE">
      <shadow type="math_number" id="b10">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="pattern_reduce" id="b11">
    <field name="TARGET">mean</field>
    <field name="OP">ADD</field>
    <value name="SOURCE">
      <shadow type="array_whole" id="b12">
        <field name="ARRAY">values</field>
      </shadow>
    </value>
    <next>
  <block type="var_set" id="b13">
    <field name="VAR">mean</field>
    <value name="VALUE">
      <block type="math_arithmetic" id="b14">
        <field name="OP">DIVIDE</field>
        <value name="A">
          <block type="var_get" id="b15">
            <field name="VAR">mean</field>
          </block>
        </value>
        <value name="B">
          <block type="array_size" id="b16">
            <field name="QUERY">length</field>
            <field name="ARRAY">values</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="var_declare" id="b17">
    <field name="NAME">squares</field>
    <field name="TYPE">float</field>
    <value name="VALUE">
      <shadow type="math_number" id="b18">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="pattern_reduce" id="b19">
    <field name="TARGET">squares</field>
    <field name="OP">ADD</field>
    <comment>Both maps run inside the kernel of the sum.</comment>
    <value name="SOURCE">
      <block type="pattern_each" id="b20">
        <field name="X">gap</field>
        <value name="SOURCE">
          <block type="pattern_each" id="b21">
            <field name="X">x</field>
            <value name="SOURCE">
              <shadow type="array_whole" id="b22">
                <field name="ARRAY">values</field>
              </shadow>
            </value>
            <value name="VALUE">
              <block type="math_arithmetic" id="b23">
                <field name="OP">MINUS</field>
                <value name="A">
                  <block type="var_get" id="b24">
                    <field name="VAR">x</field>
                  </block>
                </value>
                <value name="B">
                  <block type="var_get" id="b25">
                    <field name="VAR">mean</field>
                  </block>
                </value>
              </block>
            </value>
          </block>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b26">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <block type="var_get" id="b27">
                <field name="VAR">gap</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b28">
                <field name="VAR">gap</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="text_print" id="b29">
    <value name="TEXT">
      <block type="text_join" id="b30">
        <mutation items="4"></mutation>
        <value name="ADD0">
          <shadow type="text" id="b31">
            <field name="TEXT">mean </field>
          </shadow>
        </value>
        <value name="ADD1">
          <block type="var_get" id="b32">
            <field name="VAR">mean</field>
          </block>
        </value>
        <value name="ADD2">
          <shadow type="text" id="b33">
            <field name="TEXT">, variance </field>
          </shadow>
        </value>
        <value name="ADD3">
          <block type="math_arithmetic" id="b34">
            <field name="OP">DIVIDE</field>
            <value name="A">
              <block type="var_get" id="b35">
                <field name="VAR">squares</field>
              </block>
            </value>
            <value name="B">
              <block type="array_size" id="b36">
                <field name="QUERY">length</field>
                <field name="ARRAY">values</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b37">
    <field name="ROLE">array</field>
    <field name="NAME">centred</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b38">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b39"></shadow>
    </value>
    <next>
  <block type="pattern_map" id="b40">
    <field name="TARGET">centred</field>
    <value name="SOURCE">
      <block type="pattern_each" id="b41">
        <field name="X">x</field>
        <value name="SOURCE">
          <shadow type="array_whole" id="b42">
            <field name="ARRAY">values</field>
          </shadow>
        </value>
        <value name="VALUE">
          <block type="math_arithmetic" id="b43">
            <field name="OP">MINUS</field>
            <value name="A">
              <block type="var_get" id="b44">
                <field name="VAR">x</field>
              </block>
            </value>
            <value name="B">
              <block type="var_get" id="b45">
                <field name="VAR">mean</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b46">
    <field name="ROLE">array</field>
    <field name="NAME">large</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <block type="shape_of" id="b47">
        <field name="ARRAY">values</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b48"></shadow>
    </value>
    <next>
  <block type="var_declare" id="b49">
    <field name="NAME">count</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b50">
        <field name="NUM">0</field>
      </shadow>
    </value>
    <next>
  <block type="pattern_filter" id="b51">
    <field name="X">x</field>
    <field name="TARGET">large</field>
    <field name="COUNT">count</field>
    <value name="SOURCE">
      <shadow type="array_whole" id="b52">
        <field name="ARRAY">values</field>
      </shadow>
    </value>
    <value name="VALUE">
      <block type="logic_compare" id="b53">
        <field name="OP">GT</field>
        <value name="A">
          <block type="var_get" id="b54">
            <field name="VAR">x</field>
          </block>
        </value>
        <value name="B">
          <block type="var_get" id="b55">
            <field name="VAR">mean</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="text_print" id="b56">
    <value name="TEXT">
      <block type="text_join" id="b57">
        <mutation items="2"></mutation>
        <value name="ADD0">
          <block type="var_get" id="b58">
            <field name="VAR">count</field>
          </block>
        </value>
        <value name="ADD1">
          <shadow type="text" id="b59">
            <field name="TEXT"> are above the mean</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b60">
    <field name="ROLE">array</field>
    <field name="NAME">bins</field>
    <field name="TYPE">int</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b61">
        <field name="NUM">10</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b62"></shadow>
    </value>
    <next>
  <block type="pattern_histogram" id="b63">
    <field name="X">x</field>
    <field name="TARGET">bins</field>
    <value name="SOURCE">
      <shadow type="array_whole" id="b64">
        <field name="ARRAY">values</field>
      </shadow>
    </value>
    <value name="VALUE">
      <block type="math_convert" id="b65">
        <field name="TYPE">int</field>
        <value name="VALUE">
          <block type="var_get" id="b66">
            <field name="VAR">x</field>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_print" id="b67">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b68">
        <field name="ARRAY">bins</field>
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
