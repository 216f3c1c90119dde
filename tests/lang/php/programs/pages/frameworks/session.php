<?php
// request: x=1
if (isset($_GET['save'])) {
    $_SESSION['flash']['notice'] = '<b>Saved</b>';
    $_SESSION['other'] = '<b>lost</b>';
    exit;
}
echo $_SESSION['flash']['notice'] ?? '';
