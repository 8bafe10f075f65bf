// Every mode is old x factor + addend, clamped; they differ in the factor and the addend.
// Latency: 4 clocks. old_i arrives one clock after the other inputs.
module blender import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned Lanes = 16
) (
  input  logic                clk_i,

  input  logic                valid_i,
  input  blend_t              blend_i,
  input  colour_t [Lanes-1:0] source_i,
  input  colour_t [Lanes-1:0] old_i,

  output colour_t [Lanes-1:0] result_o  // zero for a clock without valid_i, which clears the band
);
  logic [2:0] valid_q, subtract_q;
  colour_t [Lanes-1:0] factor_q, scaled, addend_q, multiplying_q, scaled_addend_q;

  function automatic int unsigned add_clamped(int unsigned a, int unsigned b);
    int unsigned sum = (a & 'hff) + (b & 'hff);
    return sum >= 256 ? 255 : sum;
  endfunction

  function automatic int unsigned add_colours(int unsigned a, int unsigned b);
    return add_clamped(a >> 24, b >> 24) << 24 | add_clamped(a >> 16, b >> 16) << 16
        | add_clamped(a >> 8, b >> 8) << 8 | add_clamped(a, b);
  endfunction

  colour_multiplier #(.Lanes(Lanes)) u_scale (
    .clk_i,
    .valid_i  (valid_q[0]),
    .a_i      (old_i),
    .b_i      (factor_q),
    .product_o(scaled)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      // Clamped, d - s is the complement of ~d + s.
      automatic colour_t invert = {32{subtract_q[2]}};
      for (int lane = 0; lane < Lanes; lane++) begin
        result_o[lane] <= add_colours(scaled[lane] ^ invert, scaled_addend_q[lane]) ^ invert;
      end
    end else begin
      result_o <= '0;
    end

    if (valid_q[1]) scaled_addend_q <= multiplying_q;
    if (valid_q[0]) multiplying_q <= addend_q;

    if (valid_i) begin
      automatic colour_t kept = blend_i == BLEND_MULTIPLY ? '0
          : blend_i == BLEND_SUBTRACT ? 32'h00ffffff : '1;
      for (int lane = 0; lane < Lanes; lane++) addend_q[lane] <= source_i[lane] & kept;
      unique case (blend_i)
        BLEND_ADD, BLEND_SUBTRACT: factor_q <= '1;
        BLEND_COPY: factor_q <= '0;
        BLEND_MULTIPLY: begin
          for (int lane = 0; lane < Lanes; lane++) begin
            factor_q[lane] <= add_colours(source_i[lane], {4{~source_i[lane][3]}});
          end
        end
        default: for (int lane = 0; lane < Lanes; lane++) factor_q[lane] <= {4{~source_i[lane][3]}};
      endcase
    end
    valid_q    <= {valid_q[1:0], valid_i};
    subtract_q <= {subtract_q[1:0], blend_i == BLEND_SUBTRACT};
  end
endmodule
