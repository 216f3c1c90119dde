<?php
// An alias does to untrusted data what the function that it stands for does.
echo iconv_substr($_GET['a'], 0, 2);
echo iconv_substr($_GET['b'], 0, 20); // BUG xss
if (iconv_strlen($_GET['c']) < 3) echo $_GET['c'];
if (iconv_strlen($_GET['d']) < 30) echo $_GET['d']; // BUG xss
if (!strchr($_GET['e'], '<')) echo $_GET['e'];
if (!strchr($_GET['f'], '>')) echo $_GET['f']; // BUG xss
if (strcoll($_GET['g'], 'yes') === 0) echo $_GET['g'];
if (iconv_strpos($_GET['h'], '<') === false) echo $_GET['h'];
echo get_cfg_var($_GET['i']);
echo "<script>var name = '", mysqli_escape_string($link, strip_tags($_GET['j'])), "';</script>";
echo mysqli_escape_string($link, $_GET['k']); // BUG xss
