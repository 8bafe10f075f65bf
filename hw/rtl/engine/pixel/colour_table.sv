// Turns each lane's I8 texel into a colour. Every lane has its own copy of the table.
// Latency: 3 clocks. Takes a span every clock; never written while a span needs its colours.
module colour_table import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned Lanes = 16
) (
  input  logic                  clk_i,

  input  logic                  write_i,
  input  logic [9:0]            write_index_i,
  input  colour_t               write_colour_i,

  input  logic                  valid_i,
  input  logic [Lanes-1:0][7:0] texels_i,
  input  logic [10:0]           base_i,
  input  logic [10:0]           colours_i,  // how many entries the table has

  output colour_t [Lanes-1:0]   colours_o,
  output colour_t [Lanes-1:0]   inside_o  // all ones, or zero where colours_o means nothing
);
  logic [1:0] valid_q;
  logic [10:0] colours_q;
  logic [Lanes-1:0][31:0] index_q, inside_q, read_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      colours_o <= read_q;
      inside_o  <= inside_q;
    end
    if (valid_q[0]) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        inside_q[lane] <= index_q[lane] < 32'(colours_q) ? '1 : '0;
      end
    end
    if (valid_i) begin
      for (int lane = 0; lane < Lanes; lane++) index_q[lane] <= 32'(base_i) + 32'(texels_i[lane]);
      colours_q <= colours_i;
    end
    valid_q <= {valid_q[0], valid_i};
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    (* ram_style = "block", no_rw_check *) logic [31:0] colours[MAX_COLOURS];

    always_ff @(posedge clk_i) if (valid_q[0]) read_q[lane] <= colours[index_q[lane][9:0]];
    always_ff @(posedge clk_i) if (write_i) colours[write_index_i] <= write_colour_i;
  end
endmodule
