// Turns a piece into the addresses and counts that the span walker steps through.
// Latency: 4 clocks. Takes a piece every clock and never stalls.
module patch_setup import engine_pkg::*; #(
  parameter int unsigned Lanes = 16
) (
  input  logic         clk_i,
  input  logic [11:0]  band_pitch_i,

  // Sampled together.
  input  logic         valid_i,
  input  piece_t       piece_i,
  input  pass_number_t pass_i,
  input  logic         other_image_i,
  input  logic [10:0]  colours_i,
  input  position_t    band_top_i,

  output logic         valid_o,
  output patch_t       patch_o
);
  localparam int unsigned WideBits = $clog2(Lanes);
  localparam int unsigned NarrowBits = $clog2(argb_lanes(Lanes));

  logic [2:0] valid_q;
  patch_t mirrored_q, operands_q, products_q;
  logic [11:0] u_q, v_q, factor_v_q;
  logic [15:0] pitch_q, factor_pitch_q;
  logic [27:0] row_offset_q;
  position_t y_q, factor_y_q;
  band_address_t row_address_q;
  logic flip_y_q;

  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= {valid_q, valid_i};

    if (valid_q[2]) begin
      patch_o                <= products_q;
      patch_o.texel          <= products_q.texel + 32'(row_offset_q);
      patch_o.stroke.address <= products_q.stroke.address + row_address_q;
    end

    // The multipliers are far from everything, so they get a clock to themselves.
    if (valid_q[1]) begin
      products_q    <= operands_q;
      row_offset_q  <= factor_v_q * factor_pitch_q;
      row_address_q <= band_address_t'(factor_y_q) * band_address_t'(band_pitch_i);
    end

    if (valid_q[0]) begin
      operands_q <= mirrored_q;
      operands_q.texel <=
          mirrored_q.texel + (mirrored_q.stroke.op.argb ? 32'({u_q, 2'b0}) : 32'(u_q));
      operands_q.row_step <= flip_y_q ? -17'(pitch_q) : 17'(pitch_q);
      factor_v_q     <= v_q;
      factor_pitch_q <= pitch_q;
      factor_y_q     <= y_q;
    end

    if (valid_i) begin
      automatic logic narrow = piece_i.op.argb || piece_i.op.store;
      automatic logic [1:0] byte_mask = piece_i.op.argb ? 2'b00 : 2'b11;
      mirrored_q <= '{
        last_row: piece_i.last_y,
        last_span: 13'(narrow ? piece_i.last_x >> NarrowBits : piece_i.last_x >> WideBits),
        stroke: '{
          unused: '0,
          other_image: other_image_i,
          blend: piece_i.blend,
          last: narrow ? 4'(piece_i.last_x[NarrowBits-1:0]) : 4'(piece_i.last_x[WideBits-1:0]),
          address: band_address_t'(piece_i.x),
          op: piece_i.op
        },
        texture: '{
          pass: pass_i,
          flip: piece_i.u.flip,
          colours: colours_i,
          colour_base: piece_i.colour_base
        },
        row_step: '0,
        texel: {piece_i.offset[31:2], piece_i.offset[1:0] & byte_mask},
        tint: piece_i.tint
      };
      u_q            <= piece_i.u.flip ? piece_i.u.last - piece_i.u.start : piece_i.u.start;
      v_q            <= piece_i.v.flip ? piece_i.v.last - piece_i.v.start : piece_i.v.start;
      flip_y_q       <= piece_i.v.flip;
      pitch_q        <= {piece_i.pitch[15:2], piece_i.pitch[1:0] & byte_mask};
      y_q            <= piece_i.y - band_top_i;
    end
  end
endmodule
