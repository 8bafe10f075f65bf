// Finds what a span must wait for, cache misses and overlaps, and asks for the missing lines.
// Latency: 6 clocks. Takes a span every clock once ready_o is high, and never stalls.
module span_planner import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned CacheBytes = 32768
) (
  input  logic         clk_i,
  input  logic         flush_i,
  output logic         ready_o,
  input  pass_number_t image_owner_i,  // the pass that bound the image buffer

  input  stroke_t      stroke_i,
  input  texture_t     texture_i,
  input  colour_t      tint_i,
  input  logic [31:0]  texel_i,

  output logic         valid_o,
  output span_t        span_o,
  output logic         fetch_o,
  output line_run_t    run_o
);
  // ---- Clocks 1 and 2: the one or two lines under the span

  logic textured_q;
  logic [31:0] lowest_q;
  logic [4:0] last_byte_q;
  pass_number_t buffer_q, bank_buffer_q;
  logic [1:0] bank_valid_q, bank_ready, bank_miss, bank_evicts;
  logic [25:0] even_line_q, odd_line_q;

  always_ff @(posedge clk_i) begin
    bank_valid_q <= '0;
    if (textured_q) begin
      automatic logic two_lines = last_byte_q > ~lowest_q[4:0];
      bank_valid_q   <= two_lines ? 2'b11 : lowest_q[5] ? 2'b10 : 2'b01;
      even_line_q    <= lowest_q[31:6] + 26'(lowest_q[5]);
      odd_line_q     <= lowest_q[31:6];
      bank_buffer_q  <= buffer_q;
    end

    textured_q <= stroke_i.op.i8 || stroke_i.op.argb;
    if (stroke_i.op.i8 || stroke_i.op.argb) begin
      automatic logic [4:0] last_byte = stroke_i.op.argb ? {stroke_i.last[2:0], 2'b0} : 5'(stroke_i.last);
      lowest_q    <= texel_i - (texture_i.flip ? 32'(last_byte) : '0);
      last_byte_q <= last_byte;
      buffer_q    <= texture_i.pass == BandPass ? BandPass : image_owner_i;
    end
  end

  // ---- Clocks 3 to 5: the lookups

  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    tag_bank #(.Entries(CacheBytes / LINE_BYTES / 2)) u_tags (
      .clk_i,
      .flush_i,
      .ready_o          (bank_ready[bank]),
      .valid_i          (bank_valid_q[bank]),
      .buffer_i         (bank_buffer_q),
      .line_i           (bank == 0 ? even_line_q : odd_line_q),
      .miss_o           (bank_miss[bank]),
      .evicts_previous_o(bank_evicts[bank])
    );
  end

  assign ready_o = &bank_ready;

  stroke_t nearly, stroke;
  texture_t texture;
  colour_t tint;
  logic [31:0] lowest;
  logic [BlendClocks-1:0] overlaps;

  delay #(stroke_t, 3) u_nearly (.clk_i, .value_i(stroke_i), .value_o(nearly));
  delay #(stroke_t, 2) u_stroke (.clk_i, .value_i(nearly), .value_o(stroke));
  delay #(texture_t, 5) u_texture (.clk_i, .value_i(texture_i), .value_o(texture));
  delay #(colour_t, 5) u_tint (.clk_i, .value_i(tint_i), .value_o(tint));
  delay #(logic [31:0], 4) u_lowest (.clk_i, .value_i(lowest_q), .value_o(lowest));

  overlap_finder u_overlaps (
    .clk_i,
    .valid_i   (nearly.op != '0),
    .address_i (nearly.address),
    .last_i    (nearly.last),
    .overlaps_o(overlaps)
  );

  // ---- Clock 6

  always_ff @(posedge clk_i) begin
    valid_o <= stroke.op != '0;
    fetch_o <= bank_miss != '0;
    if (stroke.op != '0) begin
      span_o <= '{
        // Waiting for the span before also lets it read its line before that is replaced.
        overlaps: overlaps | BlendClocks'(bank_evicts != '0),
        miss_high: bank_miss[!lowest[5]],
        miss_low: bank_miss[lowest[5]],
        texel: lowest[15:0],
        texture: texture,
        stroke: stroke,
        tint: tint
      };
    end
    if (bank_miss != '0) begin
      run_o <= '{
        slot: texture.pass == BandPass ? SLOT_TARGET : SLOT_IMAGE,
        pass: texture.pass,
        last: 11'(&bank_miss),
        line: bank_miss[lowest[5]] ? lowest[31:5] : lowest[31:5] + 1'b1
      };
    end
  end
endmodule
