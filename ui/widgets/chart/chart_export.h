#pragma once

#include "ui/widgets/chart/chart.h"

#include <QStringList>

class QWidget;

namespace pathfront::inline widgets {

/// Asks for a file, and writes the chart to it as SVG or PNG, or its figures as CSV. A failure is shown to the user.
/// `suffix` is "svg", "png" or "csv"; `figures` begins with the headings.
void askToExportChart(QWidget* parent, const QString& name, const QString& suffix, ChartContent chart,
                      const QList<QStringList>& figures);

} // namespace pathfront::inline widgets
