// Draws one span a clock: texels, colour table, tint, blend. Never stalls.
// g_at[n].span is the span n clocks after it came in; each unit is fed from the stage it needs.
module lane_pipeline import engine_pkg::*; #(
  parameter int unsigned Lanes = 16,
  parameter int unsigned BandPixels = 32768,
  parameter int unsigned CacheBytes = 32768,
  localparam int unsigned Narrow = argb_lanes(Lanes)
) (
  input  logic                 clk_i,

  input  span_t                span_i,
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
  localparam int unsigned Blend = 13;
  localparam int unsigned BandRead = Blend - 2;
  localparam int unsigned Store = Blend + 1;

  for (genvar n = 1; n <= Store; n++) begin : g_at
    span_t span;

    if (n == 1) begin : g_first
      always_ff @(posedge clk_i) span <= span_i;
    end else begin : g_later
      always_ff @(posedge clk_i) span <= g_at[n-1].span;
    end
  end

  assign mark_o = g_at[Lookup].span.stroke.op.mark;
  assign mark_pass_o = g_at[Lookup].span.texture.pass;

  line_t texels;
  logic [Lanes-1:0][7:0] indices;
  colour_t [Narrow-1:0] argb, argb_index_q, argb_read_q, argb_q;
  colour_t [Lanes-1:0] looked_up, in_table, colours_q, tints_q, tinted, old, blended;

  texel_store #(.CacheBytes(CacheBytes)) u_texels (
    .clk_i,
    .valid_i (span_i.stroke.op.i8 || span_i.stroke.op.argb),
    .word_i  (span_i.texel[$clog2(CacheBytes)-1:2]),
    .high_line_i,
    .fill_i,
    .fill_line_i,
    .texels_o(texels)
  );

  lane_aligner #(.Count(Lanes), .Bits(8)) u_align_i8 (
    .clk_i,
    .valid_i (g_at[Align].span.stroke.op.i8),
    .lowest_i(g_at[Align].span.texel[4:0]),
    .lane_i  (g_at[Align].span.stroke.address[LaneBits-1:0]),
    .last_i  (g_at[Align].span.stroke.last[LaneBits-1:0]),
    .flip_i  (g_at[Align].span.texture.flip),
    .texels_i(texels),
    .texels_o(indices)
  );

  lane_aligner #(.Count(Narrow), .Bits(32)) u_align_argb (
    .clk_i,
    .valid_i (g_at[Align].span.stroke.op.argb),
    .lowest_i(g_at[Align].span.texel[4:2]),
    .lane_i  (g_at[Align].span.stroke.address[NarrowBits-1:0]),
    .last_i  (g_at[Align].span.stroke.last[NarrowBits-1:0]),
    .flip_i  (g_at[Align].span.texture.flip),
    .texels_i(texels),
    .texels_o(argb)
  );

  colour_table #(.Lanes(Lanes)) u_colours (
    .clk_i,
    .write_i       (colour_write_i),
    .write_index_i (colour_index_i),
    .write_colour_i(colour_i),
    .valid_i       (g_at[Lookup].span.stroke.op.i8),
    .texels_i      (indices),
    .base_i        (g_at[Lookup].span.texture.colour_base),
    .colours_i     (g_at[Lookup].span.texture.colours),
    .colours_o     (looked_up),
    .inside_o      (in_table)
  );

  always_ff @(posedge clk_i) begin
    if (g_at[Select].span.stroke.op.draw) begin
      if (g_at[Select].span.stroke.op.i8) colours_q <= looked_up;
      else if (g_at[Select].span.stroke.op.argb) colours_q <= {(Lanes / Narrow){argb_q}};
      else colours_q <= '1;

      // A texel past the table's end is tinted to nothing. That also gives each lane a tint
      // register of its own, beside its multipliers.
      for (int lane = 0; lane < Lanes; lane++) begin
        tints_q[lane] <= g_at[Select].span.tint
            & (in_table[lane] | {32{!g_at[Select].span.stroke.op.i8}});
      end
    end

    // ARGB texels wait out the colour table's three clocks.
    if (g_at[Lookup+2].span.stroke.op.argb) argb_q <= argb_read_q;
    if (g_at[Lookup+1].span.stroke.op.argb) argb_read_q <= argb_index_q;
    if (g_at[Lookup].span.stroke.op.argb) argb_index_q <= argb;
  end

  colour_multiplier #(.Lanes(Lanes), .Distant(1'b1)) u_tinter (
    .clk_i,
    .valid_i  (g_at[Tint].span.stroke.op.draw),
    .a_i      (colours_q),
    .b_i      (tints_q),
    .invert_i (1'b0),
    .product_o(tinted)
  );

  logic uses_band_q;

  always_ff @(posedge clk_i) begin
    uses_band_q <= g_at[BandRead-1].span.stroke.op.draw || g_at[BandRead-1].span.stroke.op.store;
  end

  band_buffer #(.Lanes(Lanes), .Pixels(BandPixels)) u_band (
    .clk_i,
    .valid_i  (uses_band_q),
    .address_i(g_at[BandRead].span.stroke.address),
    .last_i   (g_at[BandRead].span.stroke.last),
    .old_o    (old),
    .new_i    (blended)
  );

  blender #(.Lanes(Lanes)) u_blender (
    .clk_i,
    .valid_i (g_at[Blend].span.stroke.op.draw),
    .blend_i (g_at[Blend-1].span.stroke.blend),
    .source_i(tinted),
    .old_i   (old),
    .result_o(blended)
  );

  always_ff @(posedge clk_i) begin
    stored_valid_o <= g_at[Store].span.stroke.op.store;
    if (g_at[Store].span.stroke.op.store) begin
      stored_o <= Lanes > Narrow && g_at[Store].span.stroke.address[NarrowBits]
          ? old[Lanes-1-:Narrow] : old[0+:Narrow];
    end
  end

  logic unused_fields;
  assign unused_fields = ^{g_at[Store].span};
endmodule
