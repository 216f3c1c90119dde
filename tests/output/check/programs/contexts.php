<?php
$raw = $_GET['a'] ?? '';
$html = htmlspecialchars($raw);
$url = rawurlencode($raw);
?>
<!DOCTYPE html>
<title><?= $html ?></title>
<textarea><?= $raw ?></textarea><?php // BUG xss ?>
<!-- <?= $html ?> -->
<!-- <?= $raw ?> --><?php // BUG xss ?>
<br <?= $html ?>><?php // BUG xss ?>
<br class=<?= $url ?>>
<br class=a<?= $html ?>><?php // BUG xss ?>
<a href="<?= $html ?>">x</a><?php // BUG xss ?>
<a href="<?= $url ?>">x</a>
<a href="/users/<?= $html ?>">x</a>
<a href="?page=<?= $html ?>">x</a>
<a href="https://example.com/<?= $html ?>">x</a>
<a href="/users/<?= $raw ?>">x</a><?php // BUG xss ?>
<a href="<?= htmlspecialchars('/find?q=' . $raw) ?>">x</a>
<a href="?<?= http_build_query(['q' => $raw]) ?>">x</a>
<a href="javascript:go('<?= $html ?>')">x</a><?php // BUG xss ?>
<iframe src="<?= $html ?>"></iframe><?php // BUG xss ?>
<iframe srcdoc="<?= $html ?>"></iframe><?php // BUG xss ?>
<script src="<?= $html ?>"></script><?php // BUG xss ?>
<form action="<?= $_SERVER['PHP_SELF'] ?>"></form><?php // BUG xss ?>
<form action="<?= htmlspecialchars($_SERVER['PHP_SELF']) ?>"></form>
<br onclick="go('<?= $html ?>')"><?php // BUG xss ?>
<br onclick="go(<?= $html ?>)"><?php // BUG xss ?>
<br onclick="go('<?= addslashes($raw) ?>')"><?php // BUG xss ?>
<br onclick="go('<?= htmlspecialchars(addslashes($raw)) ?>')">
<br onclick="go('<?= $url ?>', <?= (int)$raw ?>)">
<br onclick="go(<?= htmlspecialchars(json_encode($raw)) ?>)">
<br onclick="go(<?= json_encode($raw) ?>)"><?php // BUG xss ?>
<br data-user="<?= htmlspecialchars(json_encode(['name' => $raw])) ?>">
<br style="color: <?= $html ?>"><?php // BUG xss ?>
<br style="width: <?= (int)$raw ?>px">
<style>p { color: <?= $html ?> }</style><?php // BUG xss ?>
<script>
let a = <?= $html ?>; // BUG xss
let b = '<?= $raw ?>'; // BUG xss
let c = '<?= addslashes($raw) ?>'; // BUG xss
let d = '<?= htmlspecialchars($raw, ENT_COMPAT) ?>'; // BUG xss
let e = "<?= $url ?>", quote = /['"]/, half = 1 / 2;
let f = <?= json_encode($raw) ?>; /* it's fine */
let g = <?= json_encode($raw, JSON_UNESCAPED_SLASHES) ?>; // BUG xss
let h = '<?= json_encode($raw, JSON_HEX_TAG) ?>'; // BUG xss
let i = `<?= $html ?>`; // BUG xss
let j = <?= json_encode(['name' => $raw], JSON_HEX_TAG | JSON_HEX_AMP) ?>;
let k = '<?= $html ?>';
</script>
<?php
$quote = isset($_GET['quoted']) ? '"' : '';
echo "<br title=$quote";
if (isset($_GET['quoted'])) echo $html;
if (isset($_GET['b'])) echo $html; // BUG xss
echo "$quote>";
