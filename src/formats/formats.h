/* The formats of a report that only the program has. */
#ifndef RX_FORMATS_FORMATS_H
#define RX_FORMATS_FORMATS_H

#include "report/report.h"
#include "verify/probe/cross_check.h"
#include "verify/samples/matrix.h"

extern const rx_report_format rx_concise_format;
extern const rx_report_format rx_github_format;
extern const rx_report_format rx_sarif_format;
extern const rx_report_format rx_fix_text_format;
extern const rx_report_format rx_table_format;
extern const rx_report_format rx_csv_format;
extern const rx_report_format rx_markdown_format;
extern const rx_report_format rx_html_format;
extern const rx_report_format rx_json_format;
extern const rx_report_format rx_matrix_text_format;
extern const rx_report_format rx_matrix_json_format;
extern const rx_report_format rx_verify_text_format;
extern const rx_report_format rx_verify_json_format;

/* What rx_verify_text_format follows. */
void rx_show_installation(rx_buffer *out, const rx_installation *installation);

#endif
