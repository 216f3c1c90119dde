<?php
require 'parts.php';
echo '<h1>Café</h1>', '</script><img src=x onerror="document.title=1">';
if (isset($_GET['name'])) {
  echo '<p>Welcome back, ', $_GET['name'], '</p>';
} else {
  form();
}
