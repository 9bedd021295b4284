#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QProxyStyle>

#include <array>

namespace pathfront::inline widgets {
namespace {

struct RoleColors {
    QPalette::ColorRole role;
    QRgb light;
    QRgb dark;
};

// resources/workbench.qss says what the five shading roles stand for.
constexpr std::array<RoleColors, 19> kRoleColors = {{
    {QPalette::Window, 0xf5f6f9, 0x1f222a},      {QPalette::WindowText, 0x1c2230, 0xe4e7ee},
    {QPalette::Base, 0xffffff, 0x171920},        {QPalette::AlternateBase, 0xf5f6f9, 0x1f222a},
    {QPalette::Text, 0x1c2230, 0xe4e7ee},        {QPalette::PlaceholderText, 0x646d80, 0x98a0b3},
    {QPalette::Button, 0xffffff, 0x2a2e38},      {QPalette::ButtonText, 0x1c2230, 0xe4e7ee},
    {QPalette::ToolTipBase, 0xffffff, 0x171920}, {QPalette::ToolTipText, 0x1c2230, 0xe4e7ee},
    {QPalette::Highlight, 0x0b63ce, 0x6cb2ff},   {QPalette::HighlightedText, 0xffffff, 0x10131a},
    {QPalette::Link, 0x0b63ce, 0x6cb2ff},        {QPalette::LinkVisited, 0x0953ad, 0x8fc4ff},
    {QPalette::Light, 0xdfecfb, 0x243a57},       {QPalette::Midlight, 0xeaecf2, 0x333844},
    {QPalette::Mid, 0xe0e3ea, 0x30343f},         {QPalette::Dark, 0xc9ced9, 0x454b5a},
    {QPalette::Shadow, 0x646d80, 0x98a0b3},
}};

bool isDarkPalette(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

/// The diagram's typeface where it is installed, at the desktop's size but no smaller than reads well.
QFont themeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::GeneralFont);
    font.setFamilies(QStringList(QStringLiteral("Inter")) << font.family());
    font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
    return font;
}

class WorkbenchStyle : public QProxyStyle {
public:
    WorkbenchStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
        case SH_UnderlineShortcut: return 0;
        default: return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }
};

} // namespace

QPalette themePalette(bool dark) {
    QPalette palette;
    for (const RoleColors& colors : kRoleColors) {
        palette.setColor(colors.role, QColor(dark ? colors.dark : colors.light));
    }
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::Shadow}) {
        palette.setColor(QPalette::Disabled, role, QColor(dark ? 0x666d7e : 0xa0a7b5));
    }
    return palette;
}

void applyTheme(Theme theme) {
    // A style sheet holds on to the colours that it was set with, so it goes first and comes back last.
    qApp->setStyleSheet({});
    QApplication::setStyle(new WorkbenchStyle);
    // An empty palette uncovers the desktop's, which is all that Qt 6.4 tells of its colour scheme.
    QApplication::setPalette(QPalette());
    const bool dark = theme == Theme::System ? isDarkPalette(QApplication::palette()) : theme == Theme::Dark;
    QApplication::setPalette(themePalette(dark));
    QApplication::setFont(themeFont());

    QFile sheet(QStringLiteral(":/workbench.qss"));
    if (sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
}

QColor colorOf(Tone tone, const QPalette& palette) {
    const bool dark = isDarkPalette(palette);
    switch (tone) {
    case Tone::Quiet: return palette.color(QPalette::PlaceholderText);
    case Tone::Accent: return palette.color(QPalette::Highlight);
    case Tone::OnAccent: return palette.color(QPalette::HighlightedText);
    case Tone::Picked: return {dark ? 0x4cd0a4U : 0x0b8a62U};
    case Tone::Warning: return {dark ? 0xf0b64aU : 0xb26a00U};
    case Tone::Error: return {dark ? 0xff8580U : 0xcf3430U};
    case Tone::Text: break;
    }
    return palette.color(QPalette::Text);
}

} // namespace pathfront::inline widgets
