// Copies lines that have been asked of a line reader into the colour table, an entry a clock.
module palette_loader import engine_pkg::*; (
  input  logic       clk_i,
  input  logic       flush_i,

  input  logic       start_i,
  input  logic [6:0] last_line_i,  // holds still while busy
  output logic       busy_o,

  input  logic       available_i,
  output logic       take_o,
  input  line_t      line_i,

  output logic       write_o,
  output logic [9:0] index_o,
  output colour_t    colour_o
);
  logic wanted_q;
  logic [8:0] since_take_q;  // one-hot; entry n of the line is read at bit n + 1
  logic [6:0] line_q;
  logic [9:0] index_q;

  assign take_o = wanted_q && available_i;

  always_ff @(posedge clk_i) begin
    write_o <= 1'b0;
    if (start_i) begin
      {busy_o, wanted_q} <= '1;
      {since_take_q, line_q, index_q} <= '0;
    end else if (busy_o) begin
      if (since_take_q[8:1] != '0) begin
        write_o  <= 1'b1;
        index_o  <= index_q;
        colour_o <= line_i[index_q[2:0]];
        index_q  <= index_q + 1'b1;
        if (index_q == {last_line_i, 3'd7}) busy_o <= 1'b0;
      end
      if (take_o) wanted_q <= 1'b0;
      if (since_take_q[6]) begin
        wanted_q <= line_q != last_line_i;
        line_q   <= line_q + 1'b1;
      end
      since_take_q <= {since_take_q[7:0], take_o};
    end
    if (flush_i) {busy_o, wanted_q} <= '0;
  end
endmodule
