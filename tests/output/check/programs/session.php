<?php
session_start();
if (isset($_POST['save'])) {
    $_SESSION['name'] = $_POST['name'];
    $_SESSION['user']['title'] = strip_tags($_POST['title']);
    $_SESSION['user']['city'] = htmlspecialchars($_POST['city']);
    $_SESSION['flash'][] = 'Saved ' . $_POST['name'];
    $_SESSION['form'] = $_POST;
    $_SESSION['count'] = (int) $_POST['count'];
    if (in_array($_POST['theme'], ['dark', 'light'], true)) $_SESSION['theme'] = $_POST['theme'];
    exit;
}
if (isset($_POST['login'])) {
    if (!ctype_alnum($_POST['login'])) exit;
    $_SESSION['login'] = $_POST['login'];
    exit;
}
echo '<p>', $_SESSION['name'], '</p>'; // BUG xss
echo '<p>', htmlspecialchars($_SESSION['name']), '</p>';
echo '<p>', $_SESSION['user']['title'], '</p>';
echo '<p title="', $_SESSION['user']['title'], '"></p>'; // BUG xss
echo '<p title="', $_SESSION['user']['city'], '">', $_SESSION['user']['city'], '</p>';
foreach ($_SESSION['flash'] as $message) echo "<li>$message</li>"; // BUG xss
echo '<p>', trim($_SESSION['form']['email']), '</p>'; // BUG xss
echo '<p>', $_SESSION['count'], $_SESSION['theme'], $_SESSION['login'], $_SESSION['other'], '</p>';
