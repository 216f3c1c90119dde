<?php
require 'parts.php';
echo '<h1>About</h1>';
footer();
