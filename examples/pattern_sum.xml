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
  <block type="array_declare" id="b9">
    <field name="ROLE">array</field>
    <field name="NAME">total</field>
    <field name="TYPE">float</field>
    <value name="SHAPE">
      <shadow type="math_number" id="b10">
        <field name="NUM">1</field>
      </shadow>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b11"></shadow>
    </value>
    <next>
  <block type="pattern_reduce" id="b12">
    <field name="TARGET">total</field>
    <field name="OP">ADD</field>
    <comment>One block makes the kernels for both a GPU and a CPU. See them in the Kernel tab.</comment>
    <value name="SOURCE">
      <shadow type="array_whole" id="b13">
        <field name="ARRAY">values</field>
      </shadow>
    </value>
    <next>
  <block type="array_print" id="b14">
    <mutation items="1"></mutation>
    <value name="ARRAY0">
      <shadow type="array_whole" id="b15">
        <field name="ARRAY">total</field>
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
</xml>
