<xml xmlns="https://developers.google.com/blockly/xml">
  <block type="constant_declare" id="b1" x="0" y="0">
    <field name="NAME">RADIUS</field>
    <field name="TYPE">auto</field>
    <value name="VALUE">
      <shadow type="math_number" id="b2">
        <field name="NUM">2</field>
      </shadow>
    </value>
    <next>
  <block type="constant_array" id="b3">
    <field name="NAME">WEIGHTS</field>
    <field name="TYPE">float</field>
    <field name="NUMBERS">0.0625 0.25 0.375 0.25 0.0625</field>
    <comment>A bell curve. The weights add up to 1.</comment>
    <value name="SHAPE">
      <block type="math_arithmetic" id="b4">
        <field name="OP">ADD</field>
        <value name="A">
          <block type="math_arithmetic" id="b5">
            <field name="OP">MULTIPLY</field>
            <value name="A">
              <shadow type="math_number" id="b6">
                <field name="NUM">2</field>
              </shadow>
            </value>
            <value name="B">
              <block type="var_get" id="b7">
                <field name="VAR">RADIUS</field>
              </block>
            </value>
          </block>
        </value>
        <value name="B">
          <shadow type="math_number" id="b8">
            <field name="NUM">1</field>
          </shadow>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b9">
    <field name="ROLE">input</field>
    <field name="NAME">photo</field>
    <field name="TYPE">uchar4</field>
    <comment>Red, green, blue and opacity. Give it a PNG file with --in photo=FILE.</comment>
    <value name="SHAPE">
      <block type="shape_2d" id="b10">
        <value name="ROWS">
          <shadow type="math_number" id="b11">
            <field name="NUM">45</field>
          </shadow>
        </value>
        <value name="COLUMNS">
          <shadow type="math_number" id="b12">
            <field name="NUM">60</field>
          </shadow>
        </value>
      </block>
    </value>
    <value name="FILL">
      <block type="fill_formula_2d" id="b13">
        <field name="ROW">row</field>
        <field name="COLUMN">col</field>
        <value name="VALUE">
          <block type="function_call" id="b14">
            <mutation items="2"></mutation>
            <field name="FUNCTION">stripes</field>
            <value name="ARG0">
              <block type="var_get" id="b15">
                <field name="VAR">row</field>
              </block>
            </value>
            <value name="ARG1">
              <block type="var_get" id="b16">
                <field name="VAR">col</field>
              </block>
            </value>
          </block>
        </value>
      </block>
    </value>
    <next>
  <block type="array_declare" id="b17">
    <field name="ROLE">array</field>
    <field name="NAME">blurred</field>
    <field name="TYPE">uchar4</field>
    <value name="SHAPE">
      <block type="shape_of" id="b18">
        <field name="ARRAY">photo</field>
      </block>
    </value>
    <value name="FILL">
      <shadow type="fill_zeros" id="b19"></shadow>
    </value>
    <next>
  <block type="kernel_launch" id="b20">
    <mutation items="2"></mutation>
    <field name="KERNEL">blur</field>
    <field name="FIT">EXACTLY</field>
    <value name="ITEMS">
      <block type="shape_of" id="b21">
        <field name="ARRAY">photo</field>
      </block>
    </value>
    <value name="GROUP">
      <shadow type="group_automatic" id="b22"></shadow>
    </value>
    <value name="ARG0">
      <block type="var_get" id="b23">
        <field name="VAR">photo</field>
      </block>
    </value>
    <value name="ARG1">
      <block type="var_get" id="b24">
        <field name="VAR">blurred</field>
      </block>
    </value>
    <next>
  <block type="text_print" id="b25">
    <value name="TEXT">
      <shadow type="text" id="b26">
        <field name="TEXT">Before:</field>
      </shadow>
    </value>
    <next>
  <block type="array_show" id="b27">
    <field name="ARRAY">photo</field>
    <next>
  <block type="text_print" id="b28">
    <value name="TEXT">
      <shadow type="text" id="b29">
        <field name="TEXT">After:</field>
      </shadow>
    </value>
    <next>
  <block type="array_show" id="b30">
    <field name="ARRAY">blurred</field>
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
  <block type="kernel_define" id="b31" x="0" y="800">
    <field name="NAME">blur</field>
    <comment>Each pixel becomes a weighted average of the pixels around it.</comment>
    <statement name="PARAMETERS">
      <block type="image_parameter" id="b32">
        <field name="RANK">2</field>
        <field name="NAME">source</field>
        <field name="TYPE">float4</field>
        <field name="ACCESS">READ</field>
        <next>
      <block type="image_parameter" id="b33">
        <field name="RANK">2</field>
        <field name="NAME">target</field>
        <field name="TYPE">float4</field>
        <field name="ACCESS">WRITE</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b34">
        <field name="NAME">here</field>
        <field name="TYPE">auto</field>
        <comment>In an image the column comes first.</comment>
        <value name="VALUE">
          <block type="vector_make" id="b35">
            <mutation items="2"></mutation>
            <field name="TYPE">int2</field>
            <value name="PART0">
              <block type="work_item" id="b36">
                <field name="FUNCTION">get_global_id</field>
                <field name="DIMENSION">0</field>
              </block>
            </value>
            <value name="PART1">
              <block type="work_item" id="b37">
                <field name="FUNCTION">get_global_id</field>
                <field name="DIMENSION">1</field>
              </block>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b38">
        <field name="NAME">clamped</field>
        <field name="TYPE">auto</field>
        <comment>Past the edge, this sampler gives the nearest pixel.</comment>
        <value name="VALUE">
          <block type="sampler" id="b39">
            <field name="EDGE">sampler_pixels_edge</field>
            <field name="FILTER">sampler_nearest</field>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b40">
        <field name="NAME">sum</field>
        <field name="TYPE">float4</field>
        <value name="VALUE">
          <shadow type="math_number" id="b41">
            <field name="NUM">0</field>
          </shadow>
        </value>
        <next>
      <block type="loop_count" id="b42">
        <field name="NAME">dy</field>
        <field name="OP">LTE</field>
        <value name="FROM">
          <block type="math_negate" id="b43">
            <value name="VALUE">
              <block type="var_get" id="b44">
                <field name="VAR">RADIUS</field>
              </block>
            </value>
          </block>
        </value>
        <value name="TO">
          <block type="var_get" id="b45">
            <field name="VAR">RADIUS</field>
          </block>
        </value>
        <value name="BY">
          <shadow type="math_number" id="b46">
            <field name="NUM">1</field>
          </shadow>
        </value>
        <statement name="DO">
          <block type="var_declare" id="b47">
            <field name="NAME">down</field>
            <field name="TYPE">auto</field>
            <value name="VALUE">
              <block type="array_get" id="b48">
                <field name="ARRAY">WEIGHTS</field>
                <value name="INDEX">
                  <block type="math_arithmetic" id="b49">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b50">
                        <field name="VAR">dy</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b51">
                        <field name="VAR">RADIUS</field>
                      </block>
                    </value>
                  </block>
                </value>
              </block>
            </value>
            <next>
          <block type="loop_count" id="b52">
            <field name="NAME">dx</field>
            <field name="OP">LTE</field>
            <value name="FROM">
              <block type="math_negate" id="b53">
                <value name="VALUE">
                  <block type="var_get" id="b54">
                    <field name="VAR">RADIUS</field>
                  </block>
                </value>
              </block>
            </value>
            <value name="TO">
              <block type="var_get" id="b55">
                <field name="VAR">RADIUS</field>
              </block>
            </value>
            <value name="BY">
              <shadow type="math_number" id="b56">
                <field name="NUM">1</field>
              </shadow>
            </value>
            <statement name="DO">
              <block type="var_declare" id="b57">
                <field name="NAME">there</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="math_arithmetic" id="b58">
                    <field name="OP">ADD</field>
                    <value name="A">
                      <block type="var_get" id="b59">
                        <field name="VAR">here</field>
                      </block>
                    </value>
                    <value name="B">
                      <block type="vector_make" id="b60">
                        <mutation items="2"></mutation>
                        <field name="TYPE">int2</field>
                        <value name="PART0">
                          <block type="var_get" id="b61">
                            <field name="VAR">dx</field>
                          </block>
                        </value>
                        <value name="PART1">
                          <block type="var_get" id="b62">
                            <field name="VAR">dy</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_declare" id="b63">
                <field name="NAME">colour</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="image_read" id="b64">
                    <field name="IMAGE">source</field>
                    <value name="POSITION">
                      <block type="var_get" id="b65">
                        <field name="VAR">there</field>
                      </block>
                    </value>
                    <value name="SAMPLER">
                      <block type="var_get" id="b66">
                        <field name="VAR">clamped</field>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_declare" id="b67">
                <field name="NAME">across</field>
                <field name="TYPE">auto</field>
                <value name="VALUE">
                  <block type="array_get" id="b68">
                    <field name="ARRAY">WEIGHTS</field>
                    <value name="INDEX">
                      <block type="math_arithmetic" id="b69">
                        <field name="OP">ADD</field>
                        <value name="A">
                          <block type="var_get" id="b70">
                            <field name="VAR">dx</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b71">
                            <field name="VAR">RADIUS</field>
                          </block>
                        </value>
                      </block>
                    </value>
                  </block>
                </value>
                <next>
              <block type="var_change" id="b72">
                <field name="VAR">sum</field>
                <value name="DELTA">
                  <block type="math_arithmetic" id="b73">
                    <field name="OP">MULTIPLY</field>
                    <value name="A">
                      <block type="math_arithmetic" id="b74">
                        <field name="OP">MULTIPLY</field>
                        <value name="A">
                          <block type="var_get" id="b75">
                            <field name="VAR">down</field>
                          </block>
                        </value>
                        <value name="B">
                          <block type="var_get" id="b76">
                            <field name="VAR">across</field>
                          </block>
                        </value>
                      </block>
                    </value>
                    <value name="B">
                      <block type="var_get" id="b77">
                        <field name="VAR">colour</field>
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
            </statement>
          </block>
            </next>
          </block>
        </statement>
        <next>
      <block type="image_write" id="b78">
        <field name="IMAGE">target</field>
        <value name="POSITION">
          <block type="var_get" id="b79">
            <field name="VAR">here</field>
          </block>
        </value>
        <value name="VALUE">
          <block type="var_get" id="b80">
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
        </next>
      </block>
    </statement>
  </block>
  <block type="function_define" id="b81" x="0" y="1820">
    <field name="NAME">stripes</field>
    <field name="TYPE">uchar4</field>
    <comment>A picture with sharp edges, for when no file is given.</comment>
    <statement name="PARAMETERS">
      <block type="kernel_value_parameter" id="b82">
        <field name="NAME">row</field>
        <field name="TYPE">int</field>
        <next>
      <block type="kernel_value_parameter" id="b83">
        <field name="NAME">col</field>
        <field name="TYPE">int</field>
      </block>
        </next>
      </block>
    </statement>
    <statement name="BODY">
      <block type="var_declare" id="b84">
        <field name="NAME">stripe</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="math_modulo" id="b85">
            <value name="DIVIDEND">
              <block type="math_quotient" id="b86">
                <value name="DIVIDEND">
                  <block type="var_get" id="b87">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="DIVISOR">
                  <shadow type="math_number" id="b88">
                    <field name="NUM">10</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="DIVISOR">
              <shadow type="math_number" id="b89">
                <field name="NUM">2</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="var_declare" id="b90">
        <field name="NAME">colour</field>
        <field name="TYPE">auto</field>
        <value name="VALUE">
          <block type="vector_make" id="b91">
            <mutation items="4"></mutation>
            <field name="TYPE">int4</field>
            <value name="PART0">
              <block type="math_arithmetic" id="b92">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b93">
                    <field name="VAR">col</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b94">
                    <field name="NUM">4</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="PART1">
              <block type="math_arithmetic" id="b95">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b96">
                    <field name="VAR">row</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b97">
                    <field name="NUM">5</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="PART2">
              <block type="math_arithmetic" id="b98">
                <field name="OP">MULTIPLY</field>
                <value name="A">
                  <block type="var_get" id="b99">
                    <field name="VAR">stripe</field>
                  </block>
                </value>
                <value name="B">
                  <shadow type="math_number" id="b100">
                    <field name="NUM">255</field>
                  </shadow>
                </value>
              </block>
            </value>
            <value name="PART3">
              <shadow type="math_number" id="b101">
                <field name="NUM">255</field>
              </shadow>
            </value>
          </block>
        </value>
        <next>
      <block type="function_return" id="b102">
        <value name="VALUE">
          <block type="math_convert" id="b103">
            <field name="TYPE">uchar4</field>
            <value name="VALUE">
              <block type="var_get" id="b104">
                <field name="VAR">colour</field>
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
</xml>
