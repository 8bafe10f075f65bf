// Draws one span a clock: texels, colour table, tint, blend. Never stalls.
// stroke_q[n] is the span n clocks after it came in; each unit is fed from the stage it needs.
module lane_pipeline import engine_pkg::*; #(
  parameter int unsigned Lanes = 16,
  parameter int unsigned BandPixels = 32768,
  parameter int unsigned CacheBytes = 32768,
  localparam int unsigned Narrow = argb_lanes(Lanes)
) (
  input  logic                 clk_i,

  input  stroke_t              stroke_i,
  input  texture_t             texture_i,
  input  colour_t              tint_i,
  input  logic [15:0]          texel_i,
  input  logic                 high_line_i,
  input  logic                 fill_i,
  input  line_t                fill_line_i,

  input  logic                 colour_write_i,
  input  logic [9:0]           colour_index_i,
  input  colour_t              colour_i,

  output logic                 stored_valid_o,
  output colour_t [Narrow-1:0] stored_o,
  output logic                 mark_o,  // everything before it is past the colour table
  output pass_number_t         mark_pass_o
);
  localparam int unsigned LaneBits = $clog2(Lanes);
  localparam int unsigned NarrowBits = $clog2(Narrow);

  // The stage at which each unit takes the span.
  localparam int unsigned Align = 3;
  localparam int unsigned Lookup = 6;
  localparam int unsigned Select = 9;
  localparam int unsigned Tint = 10;
  localparam int unsigned Blend = 12;
  localparam int unsigned BandRead = Blend - 3;
  localparam int unsigned Store = Blend + 1;

  stroke_t [Store:1] stroke_q;
  texture_t align_texture, lookup_texture;
  logic [4:0] align_texel;
  colour_t tint;

  always_ff @(posedge clk_i) stroke_q <= {stroke_q[Store-1:1], stroke_i};

  delay #(logic [4:0], Align) u_texel (.clk_i, .value_i(texel_i[4:0]), .value_o(align_texel));
  delay #(texture_t, Align) u_align (.clk_i, .value_i(texture_i), .value_o(align_texture));
  delay #(texture_t, Lookup - Align) u_lookup (.clk_i, .value_i(align_texture), .value_o(lookup_texture));
  delay #(colour_t, Tint) u_tint (.clk_i, .value_i(tint_i), .value_o(tint));

  assign mark_o = stroke_q[Lookup].op.mark;
  assign mark_pass_o = lookup_texture.pass;

  line_t texels;
  logic [Lanes-1:0][7:0] indices;
  colour_t [Narrow-1:0] argb;
  colour_t [Select-Lookup-1:0][Narrow-1:0] argb_q;
  colour_t [Lanes-1:0] looked_up, colours_q, tinted, old, blended;

  texel_store #(.CacheBytes(CacheBytes)) u_texels (
    .clk_i,
    .valid_i (stroke_i.op.i8 || stroke_i.op.argb),
    .word_i  (texel_i[$clog2(CacheBytes)-1:2]),
    .high_line_i,
    .fill_i,
    .fill_line_i,
    .texels_o(texels)
  );

  lane_aligner #(.Count(Lanes), .Bits(8)) u_align_i8 (
    .clk_i,
    .valid_i (stroke_q[Align].op.i8),
    .lowest_i(align_texel),
    .lane_i  (stroke_q[Align].address[LaneBits-1:0]),
    .last_i  (stroke_q[Align].last[LaneBits-1:0]),
    .flip_i  (align_texture.flip),
    .texels_i(texels),
    .texels_o(indices)
  );

  lane_aligner #(.Count(Narrow), .Bits(32)) u_align_argb (
    .clk_i,
    .valid_i (stroke_q[Align].op.argb),
    .lowest_i(align_texel[4:2]),
    .lane_i  (stroke_q[Align].address[NarrowBits-1:0]),
    .last_i  (stroke_q[Align].last[NarrowBits-1:0]),
    .flip_i  (align_texture.flip),
    .texels_i(texels),
    .texels_o(argb)
  );

  colour_table #(.Lanes(Lanes)) u_colours (
    .clk_i,
    .write_i       (colour_write_i),
    .write_index_i (colour_index_i),
    .write_colour_i(colour_i),
    .valid_i       (stroke_q[Lookup].op.i8),
    .texels_i      (indices),
    .base_i        (lookup_texture.colour_base),
    .limit_i       (lookup_texture.colour_limit),
    .colours_o     (looked_up)
  );

  always_ff @(posedge clk_i) begin
    if (stroke_q[Select].op.i8) colours_q <= looked_up;
    else if (stroke_q[Select].op.argb) colours_q <= {(Lanes / Narrow){argb_q[Select-Lookup-1]}};
    else if (stroke_q[Select].op.draw) colours_q <= '1;

    for (int n = Select - Lookup - 1; n > 0; n--) begin
      if (stroke_q[Lookup+n].op.argb) argb_q[n] <= argb_q[n-1];
    end
    if (stroke_q[Lookup].op.argb) argb_q[0] <= argb;
  end

  colour_multiplier #(.Lanes(Lanes)) u_tinter (
    .clk_i,
    .valid_i  (stroke_q[Tint].op.draw),
    .a_i      (colours_q),
    .b_i      ({Lanes{tint}}),
    .product_o(tinted)
  );

  band_buffer #(.Lanes(Lanes), .Pixels(BandPixels)) u_band (
    .clk_i,
    .valid_i  (stroke_q[BandRead].op.draw || stroke_q[BandRead].op.store),
    .address_i(stroke_q[BandRead].address),
    .last_i   (stroke_q[BandRead].last),
    .old_o    (old),
    .new_i    (blended)
  );

  blender #(.Lanes(Lanes)) u_blender (
    .clk_i,
    .valid_i (stroke_q[Blend].op.draw),
    .blend_i (stroke_q[Blend].blend),
    .source_i(tinted),
    .old_i   (old),
    .result_o(blended)
  );

  always_ff @(posedge clk_i) begin
    stored_valid_o <= stroke_q[Store].op.store;
    if (stroke_q[Store].op.store) begin
      stored_o <= Lanes > Narrow && stroke_q[Store].address[NarrowBits] ? old[Lanes-1-:Narrow] : old[0+:Narrow];
    end
  end

  logic unused_fields;
  assign unused_fields = ^{texel_i, stroke_q, lookup_texture};
endmodule
