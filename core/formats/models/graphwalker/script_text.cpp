#include "core/formats/models/graphwalker/script_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace pathfront::inline formats {

QString maskedScript(const QString& script) {
    static const QRegularExpression hidden(QStringLiteral(
        R"re("(?:[^"\\\n]++|\\.)*+"|(?<!\w)'(?:[^'\\\n]++|\\.)*+'|(?<!:)//[^\n]*|/\*[\s\S]*?(?:\*/|\z))re"));
    QString masked = script;
    for (const QRegularExpressionMatch& match : hidden.globalMatch(script)) {
        const bool isComment = script[match.capturedStart()] == u'/';
        std::fill_n(masked.begin() + match.capturedStart(), match.capturedLength(), isComment ? u' ' : u'#');
    }
    return masked;
}

} // namespace pathfront::inline formats
