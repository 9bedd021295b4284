#include "core/io/csv.h"

#include <QString>

namespace pathfront::inline io {

std::string csvCell(std::string_view text) {
    QString cell = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    const QString start = cell.trimmed().left(1);
    const bool isFormula = !start.isEmpty() && QStringView(u"=+-@").contains(start);
    return (isFormula ? "\"'" : "\"") + cell.replace(u'"', QStringLiteral("\"\"")).toStdString() + '"';
}

} // namespace pathfront::inline io
