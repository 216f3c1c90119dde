<?php
$v = $_GET['v']; $h = htmlspecialchars($v, ENT_QUOTES);
function js($s) { return strtr($s, ['\\' => '\\\\', "'" => "\\'", '"' => '\\"', "\n" => '\\n', '</' => '<\\/']); }
function jshex($s) { return preg_replace_callback('/[^a-zA-Z0-9]/', fn($m) => sprintf('\\x%02X', ord($m[0])), $s); }
function byhand($s) { $o = ''; for ($i = 0; $i < strlen($s); $i++) { $c = $s[$i];
  switch ($c) { case '<': $o .= '&lt;'; break; case '&': $o .= '&amp;'; break; default: $o .= $c; } } return $o; }
?>
<button onclick="del('<?= $h ?>')">x</button> <?php // BUG xss ?>
<button onclick="del(<?= (int)$v ?>)">x</button>
<button onclick="del(this.dataset.a)" data-a="<?= $h ?>">x</button>
<body onload='a("<?= $h ?>")'> <?php // BUG xss ?>
<button onclick="del('<?= js($v) ?>')">x</button> <?php // BUG xss ?>
<button onclick="del('<?= htmlspecialchars(js($v)) ?>')">x</button>
<button onclick="del('<?= js($h) ?>')">x</button> <?php // BUG xss ?>
<script>a('<?= js($v) ?>');</script>
<script>a('<?= jshex($v) ?>');</script>
<script>a('<?= str_replace("'", "\\'", strip_tags($v)) ?>');</script> <?php // BUG xss ?>
<script>a('<?= addslashes(strip_tags($v)) ?>');</script>
<script>a('<?= addcslashes($v, "'\\/") ?>');</script>
<p><?= byhand($v) ?></p>
<p title="<?= byhand($v) ?>"></p> <?php // BUG xss ?>
<img src="a.png" alt="<?= $h ?>" onerror="this.src='b.png'">
<input value = "<?= $h ?>" size=<?= (int)$v ?>>
<div data-on="<?= $h ?>" class="on<?= $h ?>"></div>
