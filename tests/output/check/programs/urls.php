<?php
$u = $_GET['u'] ?? '';
$e = htmlspecialchars($u);
echo "<a href=\"#$e\">x</a>";
echo "<a href=\"page.php?x=$e\">x</a>";
echo "<a href=\"./$e\">x</a>";
echo "<a href=\" $e\">x</a>"; // BUG xss
echo "<A HREF='$e'>x</A>"; // BUG xss
echo "<form action=\"$e\"></form>"; // BUG xss
echo "<button formaction=\"$e\">x</button>"; // BUG xss
echo "<object data=\"$e\"></object>"; // BUG xss
echo "<embed src=\"$e\">"; // BUG xss
echo "<base href=\"$e\">"; // BUG xss
echo "<script src=\"https://$e/a.js\"></script>"; // BUG xss
echo "<script src=\"//$e/a.js\"></script>"; // BUG xss
echo "<script src=\"/a.js?v=$e\"></script>";
echo "<a title=\"$e\" data-href=\"$e\" href=\"/\">x</a>";
echo '<a href="' . urlencode($u) . '">x</a>';
echo '<a href="' . str_replace('javascript:', '', $e) . '">x</a>'; // BUG xss
echo '<a href="' . str_replace(':', '', $e) . '">x</a>';
echo '<a href="javascript:go(\'' . urlencode($u) . '\')">x</a>'; // BUG xss
echo '<a href="javascript:go(' . (int)$u . ')">x</a>';
if (preg_match('#^https?://#i', $u)) echo "<a href=\"$e\">x</a>";
if (preg_match('#^https?://#i', $u)) echo "<a href=\"$u\">x</a>"; // BUG xss
if (!preg_match('#^javascript:#i', $u)) echo "<a href=\"$e\">x</a>"; // BUG xss
if (stripos($u, 'http') !== 0) $u = 'http://' . $u;
echo '<a href="' . htmlspecialchars($u) . '">x</a>';
$w = $_GET['w'] ?? '';
$scheme = parse_url($w, PHP_URL_SCHEME);
if ($scheme === 'http' || $scheme === 'https') echo '<a href="' . htmlspecialchars($w) . '">x</a>';
if ($w[0] === '/') echo '<a href="' . htmlspecialchars($w) . '">x</a>';
$base = isset($_GET['abs']) ? '/app/' : '';
echo '<a href="' . $base . htmlspecialchars($w) . '">x</a>'; // BUG xss
echo '<a href="' . $_SERVER['SCRIPT_NAME'] . '?a=' . htmlspecialchars($w) . '">x</a>';
echo '<a href="/' . ltrim(htmlspecialchars($w), '/') . '">x</a>';
echo '<a href=/find?q=' . urlencode($w) . '>x</a>';
echo '<a href="' . htmlspecialchars(sprintf('/u/%s', $w)) . '">x</a>';
