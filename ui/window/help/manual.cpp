#include "ui/window/help/manual.h"

#include "core/io/files.h"

#include <QCoreApplication>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QTextDocument>
#include <QTextTable>

namespace pathfront::inline window {
namespace {

// Translucent, to suit both themes.
constexpr QColor kCodeBackground(128, 136, 152, 34);
constexpr QColor kTableRule(128, 136, 152, 90);

void spaceBlock(const QTextBlock& block, int em) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(kCodeBackground);
        format.setNonBreakableLines(false);
    } else if (format.headingLevel() > 0) {
        format.setTopMargin(block.position() == 0 ? 0 : 1.6 * em);
        format.setBottomMargin(0.5 * em);
    } else if (cursor.currentTable() == nullptr) {
        format.setTopMargin((block.textList() == nullptr ? 0.8 : 0.3) * em);
        format.setBottomMargin(format.topMargin());
        format.setLineHeight(0.25 * em, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void ruleTable(QTextTable& table, int em) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(kTableRule);
    format.setCellSpacing(0);
    format.setCellPadding(0.4 * em);
    format.setTopMargin(0.5 * em);
    format.setBottomMargin(0.5 * em);
    table.setFormat(format);
}

/// Qt gives code the desktop's fixed font at that font's own size, which need not suit the text around it.
void matchCodeSize(QTextDocument& page) {
    const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    QList<QTextCursor> runs;
    for (const QTextFragment& fragment : fragmentsOf(page)) {
        if (fragment.charFormat().fontFamilies().toStringList().contains(family)) {
            runs.emplace_back(&page).setPosition(fragment.position());
            runs.last().setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
        }
    }
    QTextCharFormat code;
    code.setFontPointSize(0.92 * page.defaultFont().pointSizeF());
    for (QTextCursor& run : runs) {
        run.mergeCharFormat(code);
    }
}

} // namespace

QUrl manualUrl(const QString& topic) {
    return QUrl(QStringLiteral("qrc:/manual/docs/")).resolved(QUrl(topic));
}

QString manualFile(const QUrl& url) {
    return u':' + url.path();
}

QList<ManualEntry> manualContents() {
    static const QRegularExpression kRow(QStringLiteral("\\| \\[(.+?)\\]\\((docs/.+?)\\)"));
    const QUrl readme = manualUrl(QStringLiteral("../README.md"));
    QList<ManualEntry> entries{{QCoreApplication::translate("Manual", "Overview"), readme}};
    for (const auto& row : kRow.globalMatch(QString::fromStdString(readFile(manualFile(readme))))) {
        entries.append({row.captured(1), readme.resolved(QUrl(row.captured(2)))});
    }
    return entries;
}

void readManualPage(const QString& file, QTextDocument& page) {
    const QString text = QString::fromStdString(readFile(file));
    page.setMarkdown(file.endsWith(u".md") ? text : QStringLiteral("~~~~~~\n%1\n~~~~~~").arg(text),
                     {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    const int em = QFontInfo(page.defaultFont()).pixelSize();
    QTextCursor edit(&page);
    edit.beginEditBlock();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        spaceBlock(block, em);
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            ruleTable(*table, em);
        }
    }
    matchCodeSize(page);
    edit.endEditBlock();
}

QTextBlock manualHeading(const QTextDocument& page, const QString& fragment) {
    static const QRegularExpression kPunctuation(QStringLiteral("[^\\w -]"),
                                                 QRegularExpression::UseUnicodePropertiesOption);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(kPunctuation).replace(u' ', u'-') == fragment) {
            return block;
        }
    }
    return {};
}

QList<QTextFragment> fragmentsOf(const QTextDocument& page) {
    QList<QTextFragment> fragments;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            fragments << each.fragment();
        }
    }
    return fragments;
}

} // namespace pathfront::inline window
